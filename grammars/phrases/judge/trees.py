"""Requires that each output is one CoNLL-U tree, and that it fits the bracketed tree it came from."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from pathlib import Path

import conllu
from conllu.exceptions import ParseException
from conllu.models import Token, TokenList, TokenTree

PHRASES = Path(__file__).resolve().parent.parent
ENTRY = PHRASES / "dependency.rules"
SAMPLES = 300
FEWEST_OF_A_SUITE = 10
RELATIONS = 23

COORDINATIONS = {"CS": "S", "CNP": "NP", "CAP": "AP"}
PUNCTUATION = {"$,", "$."}
ARGUMENTS = {"Nom": "nsubj", "Acc": "obj", "Dat": "obl:arg"}
# What the other children of a phrase are to its head. Clauses and coordinations need more than a table.
DEPENDENTS = {
    "ROOT": {"$.": "punct"},
    "SBAR": {"KOUS": "mark", "$,": "punct"},
    "PP": {"APPR": "case"},
    "AP": {"ADV": "advmod"},
    "AVP": {"ADV": "advmod"},
    "NP": {
        "ART": "det",
        "AP": "amod",
        "NE": "flat",
        "NP": "nmod",
        "PP": "nmod",
        "SBAR": "acl:relcl",
    },
}
UNIVERSAL = {
    "NOUN": "NN",
    "PROPN": "NE",
    "PRON": "PPER|PRELS",
    "DET": "ART",
    "ADJ": "ADJ.",
    "ADV": "ADV",
    "ADP": "APPR",
    "CCONJ": "KON",
    "SCONJ": "KOUS",
    "PUNCT": r"\$.",
    "VERB": "V[VA].*",
    "AUX": "V[AM].*",
}


class WrongError(Exception):
    """A case breaks a requirement."""


def require(holds: bool, message: str) -> None:
    if not holds:
        raise WrongError(message)


@dataclass
class Tree:
    category: str
    children: list["Tree"] = field(default_factory=list)
    # Only a word has these: its form, lemma and morphology, and its position from 1.
    atoms: list[str] = field(default_factory=list)
    id: int = 0

    @property
    def kind(self) -> str:
        """A coordination acts as its conjuncts do."""
        return COORDINATIONS.get(self.category, self.category)

    @property
    def lemma(self) -> str:
        return self.atoms[0 if self.category in PUNCTUATION else 1]

    def walk(self) -> Iterator["Tree"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def words(self) -> list["Tree"]:
        return [part for part in self.walk() if not part.children]

    def case(self) -> str:
        """That of the first word, which is mostly the article and so not the head."""
        return self.words()[0].atoms[2]


def read_tree(text: str) -> Tree:
    stack, ids = [Tree("")], count(1)
    for token in re.findall(r"\([^\s()]+|\)|[^\s()]+", re.sub(r"#.*", "", text)):
        if token.startswith("("):
            stack.append(Tree(token[1:]))
        elif token == ")":
            part = stack.pop()
            part.id = 0 if part.children else next(ids)
            stack[-1].children.append(part)
        else:
            stack[-1].atoms.append(token)
    (tree,) = stack[0].children
    return tree


def check_german(part: Tree, is_subordinate: bool = False) -> None:
    """Judges the generator: the place of the finite verb, and that it agrees with one subject."""
    if part.category == "S":
        finite = [i for i, child in enumerate(part.children) if child.category.endswith("FIN")]
        # Only another clause may follow a verb that is last.
        last = len(part.children) - (2 if part.children[-1].category == "SBAR" else 1)
        require(
            finite == [last if is_subordinate else 1],
            "a finite verb is misplaced",
        )
        subjects = [
            child for child in part.children if child.kind == "NP" and child.case() == "Nom"
        ]
        require(len(subjects) == 1, "a clause has not one nominative")
        is_plural = subjects[0].category == "CNP" or subjects[0].words()[0].atoms[3] == "Plur"
        require(is_plural == (part.children[finite[0]].atoms[2] == "Plur"), "a verb does not agree")
    for child in part.children:
        check_german(child, part.category == "SBAR" or (part.category == "CS" and is_subordinate))


def check_commas(tree: Tree) -> None:
    marks = {word.id for word in tree.words() if word.category in PUNCTUATION}
    require(not any(i + 1 in marks for i in marks), "two punctuation marks meet")
    for part in tree.walk():
        if part.category == "SBAR":
            last = part.words()[-1].id
            require(last in marks or last + 1 in marks, "a subordinate clause is not closed")


def ids_in(tree: TokenTree) -> list[int]:
    return [tree.token["id"], *(i for child in tree.children for i in ids_in(child))]


def read_sentence(text: str) -> TokenList:
    require(
        text.endswith("\n\n") and not text.endswith("\n\n\n"),
        "not one blank line closes the sentence",
    )
    rows = [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]
    require(all(len(row) == 10 and all(row) for row in rows), "a line has not ten columns")
    sentences = conllu.parse(text)
    require(len(sentences) == 1, "there is not one sentence")
    sentence: TokenList = sentences[0]
    ids = list(range(1, len(sentence) + 1))
    require([token["id"] for token in sentence] == ids, "the ids are not 1..n")
    require(
        [token["deprel"] for token in sentence if token["head"] == 0] == ["root"],
        "there is not one root",
    )
    require(sorted(ids_in(sentence.to_tree())) == ids, "the tree does not hold every word")
    return sentence


def check_words(tree: Tree, sentence: TokenList) -> None:
    words = tree.words()
    found = [(token["form"], token["lemma"], token["xpos"]) for token in sentence]
    require(
        found == [(word.atoms[0], word.lemma, word.category) for word in words], "the words differ"
    )
    text = re.sub(r" ([,.])", r"\1", " ".join(word.atoms[0] for word in words))
    require(sentence.metadata.get("text") == text, "the text differs")
    spaced = "".join(
        token["form"] + ("" if token["misc"] == {"SpaceAfter": "No"} else " ") for token in sentence
    )
    require(spaced == text + " ", "SpaceAfter does not give the text")
    for word, token in zip(words, sentence, strict=True):
        features = token["feats"] or {}
        shown = {features.get(name) for name in ("Case", "Gender", "Number")}
        require(set(word.atoms[2:]) <= shown, f"word {word.id} has lost a feature")
        fits = re.fullmatch(UNIVERSAL.get(token["upos"], ""), word.category) is not None
        is_auxiliary = token["deprel"] in ("aux", "aux:pass", "cop")
        require(
            fits and is_auxiliary == (token["upos"] == "AUX"),
            f"word {word.id} is no {token['upos']}",
        )


def top(part: Tree, sentence: TokenList) -> Token:
    """The one word of a phrase whose head is outside it."""
    inside = {word.id for word in part.words()}
    tops: list[Token] = [
        token for token in sentence if token["id"] in inside and token["head"] not in inside
    ]
    require(len(tops) == 1, f"the {part.category} at word {min(inside)} is not one subtree")
    return tops[0]


def clause_relations(clause: Tree) -> list[str]:
    """Goes by position where the rules go by tags: each verb governs the one before it, and the finite the last."""
    chain = [
        child for child in clause.children if child.kind == "AP" or child.category.startswith("V")
    ]
    head, *auxiliaries = sorted(chain, key=lambda child: child.category.endswith("FIN"))
    is_passive = head.category == "VVPP" and auxiliaries[0].lemma == "werden"

    def relation(child: Tree) -> str:
        if child is head:
            return "head"
        if child.kind == "NP":
            return ARGUMENTS[child.case()] + (
                ":pass" if is_passive and child.case() == "Nom" else ""
            )
        if child.kind == "PP":
            return "obl:agent" if is_passive and child.children[0].lemma == "von" else "obl"
        if child.kind == "SBAR":
            return (
                "ccomp" if any(word.atoms[:1] == ["dass"] for word in child.children) else "advcl"
            )
        if child.kind == "AVP":
            return "advmod"
        if child is auxiliaries[0] and (is_passive or head.kind == "AP"):
            return "aux:pass" if is_passive else "cop"
        return "aux"

    return [relation(child) for child in clause.children]


def relations(phrase: Tree) -> list[str]:
    """What each child must be: `head`, or its relation."""
    if phrase.category == "S":
        return clause_relations(phrase)
    if phrase.category in COORDINATIONS:
        return [
            "head",
            *(
                {"KON": "cc", "$,": "punct"}.get(child.category, "conj")
                for child in phrase.children[1:]
            ),
        ]
    wanted = [DEPENDENTS[phrase.category].get(child.kind, "head") for child in phrase.children]
    if "head" not in wanted:
        wanted[0 if phrase.category == "NP" else -1] = "head"
    return wanted


def check_phrase(phrase: Tree, sentence: TokenList) -> None:
    head = top(phrase, sentence)
    tops = [top(child, sentence) for child in phrase.children]
    for (token, following), wanted in zip(pairwise([*tops, head]), relations(phrase), strict=True):
        if wanted == "head":
            require(token is head, f"word {token['id']} is not the head of its {phrase.category}")
            continue
        governor = following if phrase.category in COORDINATIONS and wanted != "conj" else head
        require(
            (token["head"], token["deprel"]) == (governor["id"], wanted),
            f"word {token['id']} is {token['deprel']} of {token['head']}, and not {wanted} of {governor['id']}",
        )


def check(source: str, output: str) -> TokenList:
    tree, sentence = read_tree(source), read_sentence(output)
    check_german(tree)
    check_commas(tree)
    check_words(tree, sentence)
    for part in tree.walk():
        if part.children:
            check_phrase(part, sentence)
    return sentence


def run(ruleprobe: Path, command: str, *flags: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(
        [ruleprobe, command, ENTRY, *flags], capture_output=True, encoding="utf-8", check=False
    )
    said = done.stderr or done.stdout.strip().rpartition("\n")[2]
    require(
        done.returncode in allowed,
        f"`{command}` exits with {done.returncode}: {said}",
    )
    return done.stdout


def suite(
    ruleprobe: Path, folder: Path, *flags: str, allowed: tuple[int, ...]
) -> Iterator[tuple[Path, str]]:
    run(ruleprobe, "generate", *flags, "--emit", "text", "-o", folder, allowed=allowed)
    tests = json.loads((folder / "suite.json").read_text("utf-8"))["tests"]
    require(len(tests) >= FEWEST_OF_A_SUITE, f"the {folder.name} suite has only {len(tests)} tests")
    for test in tests:
        require(test["outputs"] != "several", f"{folder.name}/{test['name']} has several outputs")
        yield folder / test["text"], (folder / test["expected"]).read_text("utf-8")


def cases(ruleprobe: Path, work: Path) -> Iterator[tuple[Path, str]]:
    """Each input file with its output."""
    yield from suite(ruleprobe, work / "rules", "--cover", "rules", allowed=(0,))
    # Goals may stay open in so short a time.
    yield from suite(
        ruleprobe,
        work / "feeds",
        "--cover",
        "feeds,nacs",
        "--per-goal",
        "3",
        "--timeout",
        "5",
        allowed=(0, 1),
    )
    flags = ["-n", str(SAMPLES), "--seed", "1", "--max-generate", "80", "--format", "tree"]
    run(ruleprobe, "sample", *flags, "-o", work / "sample")
    samples = sorted((work / "sample").glob("*.tree"))
    require(len(samples) == SAMPLES, f"there are only {len(samples)} samples")
    for path in [PHRASES / "example.tree", *samples]:
        yield path, run(ruleprobe, "apply", "--input", path, "--print", "conllu")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    ruleprobe = parser.parse_args().ruleprobe
    right: list[TokenList] = []
    wrong: list[str] = []
    with tempfile.TemporaryDirectory() as work:
        try:
            for path, output in cases(ruleprobe, Path(work)):
                try:
                    right.append(check(path.read_text("utf-8"), output))
                except (WrongError, ParseException) as error:
                    wrong.append(f"{path.parent.name}/{path.name}: {error}\n{output}")
        except WrongError as error:
            print(error)
            return 1
    seen = {token["deprel"] for sentence in right for token in sentence}
    if wrong:
        print(min(wrong, key=len), end="")
    print(
        f"{len(right)} sentences right and {len(wrong)} wrong; "
        f"the right ones have {sum(map(len, right))} words and {len(seen)} of {RELATIONS} relations"
    )
    return 1 if wrong or len(seen) < RELATIONS else 0


if __name__ == "__main__":
    sys.exit(main())
