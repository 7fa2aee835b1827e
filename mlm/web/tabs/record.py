from mlm.web.tab import Tab

# The record lives in the browser, so this tab has no settings and asks the server for nothing.
TAB = Tab("record", "Lab record", "What have you found?", {}, {}, warms_up=False)
