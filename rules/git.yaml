version: 1

commands:
  - id: git.reset-hard
    verdict: block
    run: git reset
    flags: [--hard]
    reason: discards uncommitted changes
    instead: "`git stash` keeps them, and `git reset --keep` moves the branch only if none would be lost"
    examples:
      stops: ["git reset --hard", "git -C src reset HEAD~1 --hard"]
      passes: ["git reset --soft HEAD~1", "git reset --keep HEAD~1"]
  - id: git.clean
    verdict: block
    run: git clean
    flags: [--force]
    reason: deletes untracked files, which git cannot bring back
    instead: list them with `git clean -n` and delete the ones that you mean by name, or set them aside with `git stash -u`
    examples:
      stops: ["git clean -fd", "git -c clean.requireForce=false clean -d"]
      passes: ["git clean -nd"]
  - id: git.discard
    verdict: confirm
    reason: discards uncommitted changes
    instead: "`git stash push -- PATH` has the same effect and keeps them"
    examples:
      stops: ["git checkout -- src/app.py", "git restore .", "git switch -f feature"]
      passes: ["git checkout -- README.md", "git restore --staged .", "git stash && git checkout -f feature"]
  - id: git.push-force
    verdict: block
    run: [git push, git send-pack]
    flags: [--force, --mirror]
    reason: overwrites the remote's history, and with it other people's commits
    instead: pull and rebase, or use `git push --force-with-lease` on a branch of your own
    examples:
      stops: ["git push --force", "git push origin +main"]
      passes: ["git push --force-with-lease origin feature", "git push --force --dry-run"]
  - id: git.push-lease
    verdict: confirm
    reason: rewrites the history of the remote's default branch
    instead: push to another branch, or undo the commits with `git revert`
    examples:
      stops: ["git push --force-with-lease origin main"]
      passes: ["git push --force-with-lease origin feature"]
  - id: git.push-delete
    verdict: confirm
    run: git push
    flags: [--delete, --prune]
    reason: deletes a branch or tag on the remote
    instead: leave it, and tell the person that it can go
    examples:
      stops: ["git push origin --delete feature", "git push origin :feature"]
      passes: ["git push origin feature:feature", "git fetch --prune"]
  - id: git.branch-delete
    verdict: confirm
    run: git branch
    flags: [-D, --delete --force]
    unless: [--remotes]
    reason: deletes or replaces a branch even if its commits are on no other
    instead: "`git branch -d` deletes a branch that is merged; for new work, use a new name"
    examples:
      stops: ["git branch -D feature", "git update-ref -d refs/heads/feature"]
      passes: ["git branch -d feature", "git branch -M main", "git checkout -B feature"]
  - id: git.stash-drop
    verdict: confirm
    run: git stash drop
    reason: throws away stashed changes
    instead: leave the stash, or use `git stash pop`, which drops it once it is applied
    examples:
      stops: ["git stash drop"]
      passes: ["git stash pop"]
  - id: git.stash-clear
    verdict: block
    run: git stash clear
    reason: throws away every stash
    instead: leave them; stashes do no harm
    examples:
      stops: ["git stash clear", "git update-ref -d refs/stash"]
      passes: ["git stash list"]
  - id: git.destroy-recovery
    verdict: block
    run: git reflog delete
    reason: destroys the data from which git recovers lost commits
    instead: plain `git gc` keeps recent work
    examples:
      stops: ["git reflog expire --expire=now --all", "git gc --prune=now", "git prune"]
      passes: ["git gc", "git reflog", "git prune -n"]
  - id: git.rewrite-history
    verdict: block
    run: [git filter-branch, git filter-repo, bfg, "java ... *bfg*.jar"]
    reason: rewrites all of the repository's history
    instead: try it in a fresh clone in the temp folder, and leave the real one to the person
    examples:
      stops: ["git filter-repo --path docs --invert-paths", "bfg --delete-files id_rsa"]
      passes: ["git filter-repo --analyze"]
  - id: git.lfs-migrate
    verdict: block
    run: git lfs migrate import|export
    unless: [--no-rewrite]
    reason: rewrites the repository's history
    instead: "`git lfs track` and `git lfs migrate import --no-rewrite` leave history alone"
    examples:
      stops: ["git lfs migrate import --everything --include='*.psd'"]
      passes: ["git lfs migrate info"]
  - id: git.lfs-prune
    verdict: confirm
    run: git lfs prune
    flags: [--force]
    reason: deletes large files that the current checkout needs
    instead: prune without --force
    examples:
      stops: ["git lfs prune --force"]
      passes: ["git lfs prune"]
  - id: git.skip-hooks
    verdict: confirm
    run: git commit|push|merge|pull|rebase|am
    flags: [--no-verify]
    reason: skips the repository's hooks
    instead: fix what the hook reports, and run it again
    examples:
      stops: ["git commit -nm wip", "HUSKY=0 git commit -m wip", "git -c core.hooksPath=/dev/null push"]
      passes: ["git commit -m 'drop --no-verify'", "HUSKY=0 npm ci"]
  - id: git.remove-hooks
    verdict: confirm
    run: ["pre-commit|lefthook|husky uninstall"]
    reason: switches the repository's hooks off
    instead: fix what the hook reports, or ask the person
    examples:
      stops: ["pre-commit uninstall", "git config core.hooksPath /dev/null"]
      passes: ["pre-commit install", "git config core.hooksPath"]
  - id: git.host-repo-delete
    verdict: block
    run: ["gh|glab repo delete"]
    reason: deletes a hosted repository with its issues and pull requests
    instead: leave that to the person
    examples:
      stops: ["gh repo delete acme/shop --yes", "gh api -X DELETE repos/acme/shop"]
      passes: ["gh repo view acme/shop"]
  - id: git.host-delete
    verdict: confirm
    run:
      - gh release|issue|gist|run|label|project|codespace|ssh-key|gpg-key delete|delete-asset
      - gh secret|variable delete|remove
      - gh repo deploy-key delete
      - gh pr close --delete-branch
      - glab release|issue|mr|variable|ci|label|schedule|ssh-key|deploy-key delete
    reason: deletes something on the hosting service for good
    instead: close it, or tell the person that it can go
    examples:
      stops: ["gh release delete v1.0", "gh api --method DELETE repos/acme/shop/git/refs/heads/feature"]
      passes: ["gh pr merge 3 --delete-branch", "gh issue close 4", "gh cache delete --all"]
  - id: git.host-settings
    verdict: confirm
    run: [gh repo archive, gh repo edit --visibility, gh repo sync --force, glab repo archive|transfer]
    reason: archives, exposes or overwrites a hosted repository
    instead: leave that to the person
    examples:
      stops: ["gh repo edit --visibility public", "gh repo sync --force"]
      passes: ["gh repo edit --description shop", "gh repo sync"]
  - id: git.other-discard
    verdict: confirm
    run:
      - hg purge|clean|strip|rollback
      - hg update|up|checkout|co --clean
      - hg revert --no-backup
      - hg revert --clean
      - hg push --force
      - svn revert
      - svn cleanup --remove-unversioned
      - svn cleanup --remove-ignored
      - svn delete|del|remove|rm *://*
      - jj op|operation abandon
      - jj util gc --expire=now
    reason: discards changes or history that Mercurial, Subversion or Jujutsu cannot bring back
    instead: shelve or commit the changes first
    examples:
      stops: ["hg update -C", "svn revert -R .", "jj op abandon ..@-"]
      passes: ["hg update", "svn status", "jj abandon"]
