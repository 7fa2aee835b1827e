from mlm.web.server import build

demo = build()

if __name__ == "__main__":
    demo.launch()
