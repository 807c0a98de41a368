"""Times whole commands, start-up included. Exits 1 if one misses its target."""

import statistics
import subprocess
import sys
import time

RUNS = 5
TARGET_SECONDS = 1.0
QUESTIONS = ["100d6", "20d10kh3", "sum(unmatched(12d6))"]


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "dicepress", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    medians = {text: statistics.median(seconds("odds", text) for _ in range(RUNS)) for text in QUESTIONS}
    print(f"Median of {RUNS} runs; the target is {TARGET_SECONDS:g} s.")
    for text, median in medians.items():
        print(f"  dicepress odds {text:<22} {median:.2f} s")
    sys.exit(max(medians.values()) > TARGET_SECONDS)


if __name__ == "__main__":
    main()
