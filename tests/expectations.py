def wrong(workspace, allow=(), confirm=(), block=(), **where):
    """The commands whose verdict is not the one that they are listed under, with the verdict that they got."""
    listed = {"allow": allow, "confirm": confirm, "block": block}
    verdicts = [(level, command, workspace.judge(command, **where)) for level in listed for command in listed[level]]
    return {
        command: (verdict.level, verdict.reason)
        for level, command, verdict in verdicts
        if verdict.level != level or verdict.rule == "guard.error"
    }
