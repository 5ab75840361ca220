import click

from pai_guard.cli.calling import command, json_option, report, text_argument
from pai_guard.printable import printable
from pai_guard.workflow import feedback
from pai_guard.workflow.caller import Caller
from pai_guard.workflow.sentiment import FACES, SENTIMENTS, Sentiment
from pai_guard.workflow.trend import trend_of


@command()
@click.argument("score")
@text_argument("context", "[CONTEXT]")
def rate(caller: Caller, score: str, context: str) -> None:
    """Rate the work from 1 to 10.

    7 and up is positive. 3 and down is negative, and captures a learning. In between, the words decide.
    """
    rating, learning = feedback.rate(caller, feedback.parse_score(score), context)
    own = " (the agent's own rating)" if rating.by == "agent" else ""
    caller.say(f"⭐{rating.score} {FACES[rating.sentiment]} {rating.sentiment}{own}")
    if learning:
        caller.say(f"Learning captured: {printable(learning.insight)}")
    if current := trend_of(feedback.summary(caller.project)):
        caller.say(current.headline)


@command()
@text_argument("insight", "INSIGHT")
@click.option("--category", default="insight", help="A word to file it under.")
@click.option("--sentiment", type=click.Choice(SENTIMENTS, case_sensitive=False), help="By default, the words decide.")
def learn(caller: Caller, insight: str, category: str, sentiment: Sentiment | None) -> None:
    """Record a learning."""
    learning = feedback.learn(caller, insight, category, sentiment)
    caller.say(f"Learned {FACES[learning.sentiment]}: {printable(learning.insight)}")


@command()
@json_option
def trend(caller: Caller, as_json: bool) -> None:
    """Show the average rating, where it is heading and the sentiments."""
    if current := trend_of(feedback.summary(caller.project)):
        report(caller, as_json, current._asdict(), current.lines())
    else:
        report(caller, as_json, {"ratings": 0}, ["No ratings yet: `pai-guard rate 1-10 [CONTEXT]` adds one."])
