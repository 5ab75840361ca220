# Git's own options mean other things after a subcommand, so each subcommand has an entry of its own, under the name
# that it has in git's exec path. The handler of `git` leads there, and rules still say `git reset`.
git|hub:
  style: ordered
  options: -C= -c= --config-env= --git-dir= --work-tree= --namespace= --attr-source= --super-prefix= --exec-path=?
  inert: --version -h
  handler: git:git

# Files of the work tree
git-checkout:
  style: prefixes
  options: >-
    -b= -B= --orphan= -f|--force -p|--patch -d|--detach -t|--track=? -m|--merge -q|--quiet --conflict= --ours --theirs
    --pathspec-from-file=
  inert: -h
  handler: git.discards:checkout
git-switch:
  style: prefixes
  options: -c|--create= -C|--force-create= --orphan= -f|--force --discard-changes -d|--detach -t|--track=? --conflict=
  inert: -h
  handler: git.discards:switch
git-restore:
  style: prefixes
  options: -s|--source= -S|--staged -W|--worktree -p|--patch --conflict= --pathspec-from-file=
  inert: -h
  handler: git.discards:restore
git-reset:
  style: prefixes
  options: --hard --soft --mixed --merge --keep -p|--patch --pathspec-from-file=
  inert: -h
  handler: git.discards:reset
git-clean:
  style: prefixes
  options: -f|--force -n|--dry-run -i|--interactive -e|--exclude= -q|--quiet
  inert: -n -h
  handler: git.discards:clean
git-rm:
  style: prefixes
  options: -f|--force -n|--dry-run --cached --pathspec-from-file=
  inert: -n -h
  handler: git.discards:remove
git-mv: {style: prefixes, options: -n|--dry-run, inert: -n -h, handler: "git.discards:move"}
git-read-tree: {style: prefixes, options: --reset -n|--dry-run --prefix=, inert: -n, handler: "git.discards:read_tree"}
git-checkout-index:
  style: prefixes
  options: -f|--force -a|--all --prefix= --stage= --temp --stdin
  handler: git.discards:checkout_index
git-apply:
  options: -R|--reverse -p= -C= --directory= --include= --exclude= --whitespace= --check|--stat|--numstat|--summary
  handler: git.patches:apply
git-merge-file: {options: -L=, operands: read}

# Commits
git-add|git-stage:
  style: prefixes
  options: -f|--force -n|--dry-run -A|--all -u|--update --chmod= --pathspec-from-file=
  inert: -n -h
  handler: git.commits:add
git-update-index:
  options: --assume-unchanged|--no-assume-unchanged --skip-worktree|--no-skip-worktree --chmod= --cacheinfo=
  handler: git.commits:update_index
git-commit:
  style: prefixes
  options: >-
    -m|--message= -F|--file=read -t|--template=read -C|--reuse-message= -c|--reedit-message= --fixup= --squash=
    --author= --date= --cleanup= --trailer= -S|--gpg-sign=? -u|--untracked-files=? -a|--all -i|--include -n|--no-verify
    --verify -v|--verbose --no-verbose --amend --allow-empty --dry-run --pathspec-from-file=
  inert: --dry-run -h
  handler: git.commits:commit
git-merge|git-pull|git-cherry-pick|git-revert:
  style: prefixes
  options: >-
    -m|--message= -F|--file=read -X|--strategy-option= --strategy= -S|--gpg-sign=? --no-verify --verify
    --no-verify-signatures --abort --skip
  operands: text
  inert: -h
  handler: git.commits:replay
git-rebase:
  style: prefixes
  options: -x|--exec=shell --onto= -s|--strategy= -X|--strategy-option= -S|--gpg-sign=? --no-verify --abort --skip
  operands: text
  inert: -h
  handler: git.commits:replay
git-am: {options: -n|--no-verify --abort --skip --directory=, operands: read, handler: "git.commits:replay"}
git-stash:
  style: prefixes
  options: -m|--message= -u|--include-untracked -a|--all -p|--patch -S|--staged -k|--keep-index --pathspec-from-file=
  inert: -h
  handler: git.commits:stash
  subcommands:
    push: {handler: "git.commits:stash"}
    save: {handler: "git.commits:stash"}
    pop|apply|branch: {handler: "git.commits:unstash"}
    drop: {handler: "git.refs:drop_stash"}
    clear: {handler: "git.refs:clear_stashes"}
    list: {operands: text}
    show: {operands: text}
    create|store|export|import: {operands: text}

# References and history
git-branch:
  style: prefixes
  options: >-
    -d|--delete -D -f|--force -m|--move -M -c|--copy -C -r|--remotes -u|--set-upstream-to= -t|--track=? --show-current
    --format= --sort= --points-at= --contains --color=? --column=? --merged
  inert: -h
  handler: git.refs:branch
git-tag:
  options: -m|--message= -F|--file= -u|--local-user= -d|--delete -f|--force --format= --sort=
  handler: git.refs:tag
git-update-ref: {options: -m=, handler: "git.refs:update_ref"}
git-push:
  style: prefixes
  options: >-
    -f|--force --force-with-lease=? --force-if-includes --follow-tags --mirror -d|--delete --prune --progress --porcelain
    -n|--dry-run --no-verify --verify --no-verbose --all|--branches --repo= -o|--push-option= --recurse-submodules=
    --receive-pack|--exec=shell
  inert: -n -h
  handler: git.pushes:push
git-send-pack: {options: -f|--force --mirror -n|--dry-run, inert: -n, handler: "git.pushes:push"}
git-fetch|git-ls-remote: {options: --upload-pack=shell, operands: text}
git-gc|git-maintenance: {style: prefixes, options: --prune=?, inert: -h, handler: "git.refs:expire"}
git-prune: {style: prefixes, options: --expire= -n|--dry-run, inert: -n -h, handler: "git.refs:expire"}
git-repack: {options: --cruft-expiration= --unpack-unreachable=, handler: "git.refs:expire"}
git-reflog:
  options: -p|--patch
  handler: git.contents:log
  subcommands:
    expire: {options: --expire= --expire-unreachable= -n|--dry-run, inert: -n, handler: "git.refs:expire"}
    delete|drop: {options: -n|--dry-run, operands: text, inert: -n, handler: "git:plain"}
git-filter-branch: {operands: text, inert: -h, handler: "git:plain"}
git-filter-repo: {operands: text, inert: --analyze --dry-run --version -h, handler: "git:plain"}
bfg: {operands: text, inert: --version}
git-lfs:
  options: -d|--dry-run -f|--force
  operands: text
  subcommands:
    migrate: {operands: text, handler: "git:plain"}
    prune: {operands: text, inert: --dry-run, handler: "git:plain"}

# Contents
git-diff:
  options: &diff >-
    -p|-u|--patch -U|--unified=? -s|--no-patch -S= -G= -L= -O= -n|--max-count= -I= -M=? -C=? -B=? --output=write
    --cached|--staged --diff-filter= --grep= --author= --since= --until= --format=? --pretty=? --date= --stat=?
    --word-diff=? --color-words=? --dirstat=?
  handler: git.contents:diff
git-log|git-whatchanged|git-diff-tree|git-diff-index|git-diff-files: {options: *diff, handler: "git.contents:log"}
git-show: {options: *diff, handler: "git.contents:show"}
git-format-patch: {options: -o|--output-directory=mkdir --output=write --subject-prefix=, operands: guess}
git-difftool: {options: -x|--extcmd=shell -t|--tool=, operands: guess}
git-cat-file: {handler: "git.contents:cat_file"}
git-hash-object: {options: -t= --path=, output: name, handler: "git.contents:hash_object"}
git-blame|git-annotate: {options: -L= --contents=read --ignore-rev= --ignore-revs-file= --date=, operands: read}
git-grep:
  options: >-
    -e= -f=read -q|--quiet -l|--files-with-matches|--name-only -L|--files-without-match -c|--count -i|--ignore-case
    -v|--invert-match -w|--word-regexp -F|--fixed-strings -E|--extended-regexp -P|--perl-regexp -A|--after-context=
    -B|--before-context= -C|--context= -m|--max-count= --max-depth= --threads= -O|--open-files-in-pager=?shell
  handler: git.contents:grep
git-archive:
  options: -o|--output=write --add-file=read --format= --prefix= --remote=
  handler: git.contents:archive
git-bundle:
  operands: text
  subcommands:
    create: {operands: write text}
git-credential|git-credential-store|git-credential-cache|git-credential-osxkeychain|git-credential-libsecret|git-credential-manager:
  options: --file= --socket= --timeout=
  operands: text
  subcommands:
    fill|get: {output: secret, handler: "git.settings:credential"}

# Repositories and their settings
git-init:
  options: -b|--initial-branch= --template= --separate-git-dir= --object-format= --ref-format=
  handler: git.trees:init
git-clone:
  options: >-
    -b|--branch= -o|--origin= -c|--config= -u|--upload-pack=shell -j|--jobs= --depth= --filter= --reference= --template=
    --separate-git-dir= --shallow-since= --shallow-exclude= --revision=
  handler: git.trees:clone
git-worktree:
  style: prefixes
  options: -f|--force
  operands: text
  inert: -h
  subcommands:
    add: {options: -b= -B= --reason=, handler: "git.trees:add_worktree"}
    move: {handler: "git.trees:move_worktree"}
    remove: {handler: "git.trees:remove_worktree"}
git-submodule:
  options: -f|--force
  operands: text
  subcommands:
    foreach: {style: ordered, handler: "git.started:in_each_submodule"}
    deinit: {handler: "git.trees:reset_submodules"}
    update: {options: --depth= -j|--jobs= --reference=, handler: "git.trees:reset_submodules"}
git-bisect:
  operands: text
  subcommands:
    run: {operands: command}
git-config:
  options: >-
    -f|--file= --blob= -t|--type= --default= --comment= --value= --unset|--unset-all
    --get|--get-all|--get-regexp|--get-urlmatch|--get-color|--get-colorbool|--rename-section
  handler: git.settings:config
git-remote:
  operands: text
  subcommands:
    add: {options: -t= -m=, handler: "git.settings:set_remote"}
    set-url: {handler: "git.settings:set_remote"}

# Questions
git-rev-parse: {options: --git-path= --abbrev-ref=? --short=?, handler: "git.listings:rev_parse"}
git-symbolic-ref: {handler: "git.listings:symbolic_ref"}
git-ls-files:
  options: >-
    -c|--cached -o|--others -m|--modified -d|--deleted -i|--ignored -s|--stage -u|--unmerged -x|--exclude=
    -X|--exclude-from= --format=
  handler: git.listings:ls_files
git-describe|git-merge-base|git-write-tree|git-commit-tree|git-mktree: {options: -m= -F=read, operands: text, output: name}
git-status|git-check-ignore|git-check-attr|git-check-ref-format|git-ls-tree|git-rev-list|git-shortlog|git-show-ref|git-show-branch|git-for-each-ref|git-name-rev|git-cherry|git-range-diff|git-merge-tree|git-count-objects|git-fsck|git-verify-commit|git-verify-tag|git-pack-refs|git-sparse-checkout|git-replace|git-var|git-version|git-help:
  operands: text
git-notes: {options: -m|--message= -F|--file=read, operands: text}

# Hosting services
gh:
  options: -R|--repo= --hostname= -q|--jq= --json= --template=
  subcommands:
    api: &api
      options: -X|--method= -F|--field= -f|--raw-field= -H|--header= --input= -t= -p|--preview= --cache=
      handler: git.hosting:api
    auth:
      options: -h|--hostname= -u|--user=
      operands: text
      subcommands:
        token: {output: secret}
        status: &status {options: -t|--show-token, handler: "git.hosting:auth_status"}
        git-credential: {operands: text, subcommands: {get: {output: secret}}}
    config: &config
      options: -h|--host=
      operands: text
      subcommands:
        get: {handler: "git.hosting:config_value"}
    gist:
      options: -d|--desc= -f|--filename= -a|--add=read
      operands: text
      subcommands:
        create|new: {operands: read, handler: "git.hosting:publish"}
        edit: {operands: text read}
    pr: &discussion
      options: -t|--title= -b|--body= -F|--body-file=read -c|--comment=? -d|--delete-branch -S|--search= -B|--base= -H|--head=
      operands: text
    issue: *discussion
    release:
      options: -t|--title= -n|--notes= -F|--notes-file=read --target= -p|--pattern= -O|--output=write -D|--dir=mkdir
      operands: text
      subcommands:
        create|new: {operands: text, handler: "git.hosting:upload_assets"}
        upload: {operands: text, handler: "git.hosting:upload_assets"}
    repo: &repo
      options: --visibility= -d|--description= -b|--branch=
      operands: text
      subcommands:
        clone: {handler: "git.trees:clone_hosted"}
    secret: &values {options: -b|--body= -f|--env-file=read -e|--env= -o|--org= -a|--app=, operands: text}
    variable: *values
    workflow: {options: -f|--raw-field= -F|--field=guess -r|--ref=, operands: text}
    run: {options: -D|--dir=mkdir -n|--name= -p|--pattern=, operands: text}
    codespace|cs: {options: -c|--codespace=, operands: guess}
    search: {operands: text}
    browse: {operands: text}
glab:
  options: -R|--repo= --hostname=
  subcommands:
    api: *api
    auth: {operands: text, subcommands: {status: *status}}
    config: *config
    mr: &request {options: -t|--title= -d|--description= -m|--message=, operands: text}
    issue: *request
    repo|project: *repo

# Hook managers
pre-commit|prek: {options: -c|--config= -t|--hook-type=, operands: text}
lefthook: {operands: text}
husky: {operands: text}

# Other version control
jj: {options: -R|--repository= -m|--message= -r|--revision=, operands: guess}
hg: {style: prefixes, options: -R|--repository= --cwd=cwd -m|--message= -r|--rev= -C|--clean -f|--force -a|--all -p|--print -n|--dry-run, inert: -p -n}
svn: {options: -m|--message= -r|--revision= -R|--recursive --depth=}
