"""How a student reads a sentence of the lab's. Nothing here comes from the code that writes those sentences."""

import re
import unicodedata

NAMES = {
    "all-MiniLM-L6-v2": "MiniLM",
    "bert-base-uncased": "BERT",
    "bert-base-cased": "Cased BERT",
    "roberta-base": "RoBERTa",
    "gpt2": "GPT-2",
}
MARKERS = {"[CLS]", "[SEP]", "<s>", "</s>"}
_SPOKEN = {"a full stop": ".", "a comma": ",", "a semicolon": ";", "a line break": "\n", "a space": " "}
_TOKEN = rf"(?:the piece )?“.+?”|{'|'.join(_SPOKEN)}"
_SHARE = r"[<>]?[\d.]+%"
_SLOTS = {
    "model": "|".join(NAMES.values()),
    "token": _TOKEN,
    "share": _SHARE,
    "said": rf"(?:{_TOKEN}) \({_SHARE}\)",
    "number": r"[<+−]?[\d,]*\.?\d+",
    "text": r".+?",
}


class Claims:
    """Sentence patterns, each with a predicate that is given the result and then the text of each slot."""

    def __init__(self):
        self._predicates = {}

    def __call__(self, wording):
        parts = re.split(r"\{(\w+)\}", wording)
        pattern = "".join(f"({_SLOTS[part]})" if at % 2 else re.escape(part) for at, part in enumerate(parts))

        def register(predicate):
            self._predicates[re.compile(pattern, re.DOTALL)] = predicate
            return predicate

        return register

    def fault(self, result, sentence):
        for pattern, predicate in self._predicates.items():
            if found := pattern.fullmatch(sentence):
                return None if predicate(result, *found.groups()) else f"False: {sentence}"
        return f"No predicate: {sentence}"


def is_number(printed, value):
    """Whether the value rounds to what was printed, or lies beyond a printed bound."""
    digits = printed.strip("<>%").replace(",", "").replace("−", "-")
    value *= 100 if printed.endswith("%") else 1
    if printed[0] in "<>":
        return value < float(digits) if printed[0] == "<" else value > float(digits)
    return abs(value - float(digits)) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


def is_token(printed, token):
    if printed in _SPOKEN:
        return _SPOKEN[printed] in (token, token.strip(" "))
    quoted = printed[printed.index("“") + 1 : -1].translate(str.maketrans("␣↵⇥", " \n\t"))
    quoted = re.sub(r"⟨U\+(\w+)⟩", lambda found: chr(int(found[1], 16)), quoted)
    return token == f"##{quoted[1:]}" if printed.startswith("the piece") else quoted in (token, token.strip(" "))


def is_top(printed, candidates):
    """For “door” (99.1%)."""
    token, _, share = printed[:-1].rpartition(" (")
    top = max(candidates, key=lambda each: each.probability)
    return is_token(token, top.token) and is_number(share, top.probability)


def is_model(printed, result):
    return NAMES[result.model] == printed


def is_mark(token):
    return bool(token.strip()) and all(c == "|" or unicodedata.category(c)[0] == "P" for c in token.strip())


def has_letters(text):
    return any(character.isalnum() for character in text)


def is_spaced(text):
    """False for the scripts in which a reader cannot count words by the gaps."""
    return not any(unicodedata.name(c, "").startswith(("CJK", "HIRAGANA", "KATAKANA", "THAI")) for c in text)


def words(text):
    return [chunk for chunk in text.split() if has_letters(chunk)]


def letters(word):
    """What is left of a word without its capitals, accents and marks."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.lower()))) or word.strip()


def sides(result):
    left, right = result.text.split("[MASK]")
    return left, right
