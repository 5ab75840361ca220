import pytest

from pai_guard.workflow.patterns import find_patterns
from pai_guard.workflow.sentiment import sentiment_of


@pytest.mark.parametrize(
    ("score", "text", "expected"),
    [
        (7, "terrible", "positive"),
        (3, "great", "negative"),
        (6, "", "neutral"),
        (5, "clean and fast", "positive"),
        (6, "Slow, buggy", "negative"),
        (5, "not bad", "neutral"),
        (5, "not too bad at all", "neutral"),
        (5, "no errors, works", "positive"),
        (5, "not very good", "negative"),
        (5, "it doesn\N{RIGHT SINGLE QUOTATION MARK}t work", "negative"),
        (5, "not fast but clean", "neutral"),
        (5, "fixed the bug", "positive"),
        (5, "never fixed the bug", "negative"),
        (5, "a badge for breakfast", "neutral"),
    ],
)
def test_sentiment(score, text, expected):
    assert sentiment_of(text, score) == expected


@pytest.mark.parametrize(
    ("scores", "direction"),
    [
        ([5] * 5 + [6] * 5, "stable"),
        ([6] * 5 + [5] * 5, "stable"),
        ([5] * 6 + [6] * 5, "improving"),
        ([9] * 5 + [4] * 5, "declining"),
        ([1, 10], "stable"),
    ],
)
def test_the_trend_turns_beyond_a_half(pai, scores, direction):
    for score in scores:
        pai(f"rate {score}")
    trend = pai.json("trend")
    assert (trend["direction"], trend["average"]) == (direction, sum(scores) / len(scores))
    assert len(trend["sparkline"]) == len(scores)


def test_an_agents_ratings_are_marked(workspace, pai):
    pai("rate 4")
    assert "agent's own" in workspace.run("pai-guard", "rate", "10", env={"CLAUDECODE": "1"}).stdout
    trend = pai.json("trend")
    assert (trend["agent_ratings"], trend["agent_average"], trend["person_average"]) == (1, 10, 4)


def test_low_ratings_without_a_reason_are_no_pattern(pai):
    for _ in range(3):
        pai("rate 2")
    state = pai.json("status")
    assert (state["learnings"], state["patterns"]) == (3, 0)


def test_the_summary_follows_the_logs(workspace, pai):
    pai("rate 2 Slow")
    pai("rate 8")
    log = workspace.project / ".pi/pai/ratings.jsonl"
    log.write_text(log.read_text().splitlines()[1] + "\n")
    assert pai.json("trend")["average"] == 8
    workspace.write({".pi/pai/summary.json": "{"})
    pai("rate 6")
    assert pai.json("trend")["average"] == 7


@pytest.mark.parametrize(
    "texts",
    [
        [
            "Always run the tests before committing",
            "Forgot to run tests before the commit",
            "commit only after testing",
        ],
        ["Missed edge cases", "It overlooked a corner case", "missing boundary cases in the parser"],
        ["Validate user input", "User inputs need validation", "always check input from users"],
        ["Slow", "slow!", "SLOW"],
        ["Тесты снова упали", "тесты упали", "Упали тесты"],
    ],
)
def test_other_words_make_one_pattern(texts):
    (pattern,) = find_patterns([*texts, "Use pnpm, not npm", "The staging database is read-only"])
    assert (pattern.times, sorted(pattern.wordings)) == (3, sorted(texts))


@pytest.mark.parametrize(
    "texts",
    [
        ["Tests are slow", "Tests need a database", "Name tests after behaviour"],
        ["Always use UTC", "Always use pnpm", "Always use tabs"],
        ["Pin versions", "Pin versions"],
    ],
)
def test_a_shared_word_is_no_pattern(texts):
    assert find_patterns(texts) == []
