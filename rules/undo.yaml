version: 1

zeroAccessPaths:
  - ~/.local/state/pai-guard/undo/

commands:
  - id: undo.cannot-save
    verdict: confirm
    reason: destroys what the guard cannot save for `pai-guard undo`
    instead: move it aside with `mv`, or write to a new name
  - id: undo.unknown-entry
    verdict: confirm
    reason: restores files, and the guard cannot work out which
    instead: find the entry with `pai-guard undo --list`, and write its number out
    examples:
      stops: ['pai-guard undo "$(some-tool which)"', "pai-guard undo; pai-guard undo"]
      passes: ["pai-guard undo --diff; pai-guard undo", "pai-guard undo 3; pai-guard undo 2"]
  - id: undo.trash-outside
    verdict: block
    reason: reaches beyond the project's own files, where `pai-guard trash` does not delete
    instead: ask the person to delete it
    examples:
      stops: ["pai-guard trash ~/Documents", "pai-guard trash ."]
      passes: ["pai-guard trash src docs/guide.md"]
