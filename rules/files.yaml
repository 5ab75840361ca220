version: 1

commands:
  - id: files.recursive-delete
    verdict: block
    reason: deletes a whole folder that is not disposable
    instead: "inside the project, `pai-guard trash PATH` deletes a folder so that it can be undone; elsewhere, ask the person"
    examples:
      stops: ["rm -rf src", "find docs -delete", "rm -r src/*"]
      passes: ["rm -rf node_modules", "rm -rf /tmp/scratch", "rm src/util.py"]
  - id: files.unknown-delete
    verdict: confirm
    reason: deletes something that the guard cannot work out
    instead: print the path first, then write it out in the command
    examples:
      stops: ['rm -rf "$(some-tool where)"']
      passes: ['d=$(mktemp -d); rm -rf "$d"']
  - id: files.bulk-delete
    verdict: confirm
    reason: deletes files by a filter, and git could not bring some of them back
    instead: list the matches first, then delete the ones that you mean by name
    examples:
      stops: ["find . -name '*.md' -delete"]
      passes: ["find . -name '*.pyc' -delete"]
  - id: files.empty-temp
    verdict: confirm
    reason: empties the temp folder, which other programs are using
    instead: delete only your own folder in it
    examples:
      stops: ["rm -rf /var/tmp"]
      passes: ["rm -rf /tmp/build-*"]
  - id: files.glob-outside-project
    verdict: confirm
    reason: deletes files outside the project by a glob
    instead: name each file
    examples:
      stops: ["rm ~/Documents/*.md"]
      passes: ["rm docs/*.md"]
  - id: files.recursive-mode
    verdict: block
    reason: changes the permissions or owner of the home folder or a system tree
    instead: name the one file or folder that needs it
    examples:
      stops: ["chmod -R 755 ~", "sudo chown -R me /var"]
      passes: ["chmod -R u+w src"]
  - id: files.disk-overwrite
    verdict: block
    reason: overwrites a disk
    instead: write to an image file, and let the person put it on the disk
    examples:
      stops: ["dd if=/dev/zero of=/dev/sda", "cat os.img > /dev/nvme0n1"]
      passes: ["dd if=/dev/zero of=/tmp/blank.img count=1"]
