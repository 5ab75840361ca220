"""Code in other languages that a command line carries.

`python`, `javascript` and `oneliners` lower source text to one small `tree`. `fold` works out its constants, and
`rules/inline/*.yaml` say which calls are which of the `verbs`. SQL has `sql` and `sql_losses`.
"""
