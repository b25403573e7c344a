"""How many cards a line or veil holds back, by words and topics alone, and by meaning too.

uv run python -m benchmarks.limits_by_meaning

Each limit is tried on its own card, and on all the others, which it should leave alone.
"""

from pathlib import Path

from tests.evening import language


def main():
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    pairs, lexicon = [line.split("\t") for line in lines if not line.startswith("#")], language().lexicon
    for part, rows in ("chose the threshold", pairs[::2]), ("held out", pairs[1::2]):
        others = [(limit, other) for limit, card in rows for _, other in rows if other != card]
        for name, test in ("words and topics", lexicon.touches), ("with meaning", lexicon.rules_out):
            caught, lost = (sum(test(card, limit) for limit, card in each) for each in (rows, others))
            print(
                f"{part}, {name}: {caught} of {len(rows)} held back; {lost / len(others):.1%} of the others"
            )


if __name__ == "__main__":
    main()
