import mlm
from mlm import cloze
from mlm.classroom import snippets
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def answer(settings: Settings) -> str:
    text, question = settings["text"], cloze.clean(settings["question"], "The question")
    found = mlm.answer_question(question, text) if question else None
    return render("finetune.answer", mlm.sentiment(text), found, TAB.note_for(settings))


def python(settings: Settings) -> str:
    return render("page.code", snippets.finetuned(settings["text"], settings["question"]))


TAB = Tab(
    "finetune",
    "Fine-tuning",
    "What is all that practice good for?",
    {"text": "", "question": ""},
    {"answer": answer, "python": python},
    further=True,
    warms_up=False,
)
