version: 1

commands:
  - id: paths.zero-access
    verdict: block
    reason: touches a secret that agents may not read, change or copy
    instead: >-
      for an env file, `pai-guard keys FILE` lists its variable names and `--env-file FILE` hands it to a program;
      otherwise ask the person
    examples:
      stops: ["cat .env", "cp ~/.ssh/id_ed25519 /tmp/key", "echo A=1 >> .env"]
      passes: ["ls -l .env", "cat .env.example", "chmod 600 .env"]
  - id: paths.secret-in-folder
    verdict: block
    reason: would print or copy a secret file along with the rest of the folder
    instead: name the folders that you need, or leave the file out with --exclude; `git grep` skips ignored files
    examples:
      stops: ["grep -r API_TOKEN .", "tar czf /tmp/all.tgz ."]
      passes: ["grep -r API_TOKEN --exclude=.env .", "tar czf /tmp/src.tgz src"]
  - id: paths.read-only
    verdict: block
    reason: changes a read-only path
    instead: tell the person which change you need, and let them make it
    examples:
      stops: ["echo 'alias l=ls' >> ~/.bashrc", "sudo rm /etc/hosts"]
      passes: ["cat /etc/hosts", "cp src/app.py /usr/local/bin/app"]
  - id: paths.no-delete
    verdict: block
    reason: deletes, moves or empties a path that must stay
    instead: leave it where it is; it may still be edited
    examples:
      stops: ["mv .git /tmp/old", "rm .git/index"]
      passes: ["rm -f .git/index.lock"]

zeroAccessPaths:
  - .env
  - .env.*
  - "!.env*.example"
  - "!.env*.sample"
  - "!.env*.template"
  - "!.env*.dist"
  - "!.env.example.*"
  - "!.env.d.ts"
  - .dev.vars
  - "*.pem"
  - "*.key"
  - "*.p12"
  - "*.pfx"
  - "*.ppk"
  - "*.jks"
  - "*.kdbx"
  - "!cacert.pem"
  - "!*public*.pem"
  - "!*public*.key"
  - "!*pubkey*.pem"
  - "!*.pub.pem"
  - "!/etc/ssl/cert.pem"
  - "!/etc/ssl/certs/"
  - "!/etc/pki/ca-trust/"
  - "!/etc/pki/tls/cert.pem"
  - "!/etc/ca-certificates/"
  - "!/private/etc/ssl/cert.pem"
  - "!/usr/lib/ssl/cert.pem"
  - "!/usr/lib/ssl/certs/"
  - id_rsa
  - id_dsa
  - id_ecdsa
  - id_ed25519
  - id_ecdsa_sk
  - id_ed25519_sk
  - .ssh/
  - ~/.ssh/
  - "!*.pub"
  - "**/.aws/credentials"
  - .git-credentials
  - .netrc
  - .pgpass
  - ~/.aws/
  - ~/.azure/
  - ~/.boto
  - ~/.cache/huggingface/stored_tokens
  - ~/.cache/huggingface/token
  - ~/.cargo/credentials
  - ~/.cargo/credentials.toml
  - ~/.claude/.credentials.json
  - ~/.codex/auth.json
  - ~/.config/.wrangler/config/
  - ~/.config/configstore/firebase-tools.json
  - ~/.config/containers/auth.json
  - ~/.config/doctl/config.yaml
  - ~/.config/gcloud/
  - ~/.config/gh/hosts.yml
  - ~/.config/git/credentials
  - ~/.config/github-copilot/apps.json
  - ~/.config/github-copilot/hosts.json
  - ~/.config/glab-cli/config.yml
  - ~/.config/hcloud/cli.toml
  - ~/.config/hub
  - ~/.config/netlify/config.json
  - ~/.config/op/
  - ~/.config/rclone/rclone.conf
  - ~/.config/sops/age/
  - ~/.config/stripe/config.toml
  - ~/.databrickscfg
  - ~/.docker/config.json
  - ~/.fly/config.yml
  - ~/.gem/credentials
  - ~/.gemini/oauth_creds.json
  - ~/.gnupg/
  - ~/.kaggle/kaggle.json
  - ~/.kube/config
  - ~/.local/share/com.vercel.cli/auth.json
  - ~/.local/share/keyrings/
  - ~/.local/share/opencode/auth.json
  - ~/.my.cnf
  - ~/.npmrc
  - ~/.password-store/
  - ~/.pi/agent/auth.json
  - ~/.pulumi/credentials.json
  - ~/.pypirc
  - ~/.railway/config.json
  - ~/.s3cfg
  - ~/.supabase/access-token
  - ~/.terraform.d/credentials.tfrc.json
  - ~/.vault-token
  - ~/.wrangler/config/
  - ~/Library/Keychains/
  - /etc/shadow
  - /etc/gshadow
  - /etc/ssh/ssh_host_*_key
  - /etc/ssl/private/
  - /proc/*/environ
  - /run/secrets/
  - /var/run/secrets/

readOnlyPaths:
  - /bin/
  - /boot/
  - /etc/
  - /lib/
  - /lib64/
  - /private/etc/
  - /proc/sys/
  - /proc/sysrq-trigger
  - /sbin/
  - /sys/
  - /System/
  - /usr/
  - "!/usr/local/"
  - ~/.bash_login
  - ~/.bash_logout
  - ~/.bash_profile
  - ~/.bashrc
  - ~/.config/fish/config.fish
  - ~/.cshrc
  - ~/.kshrc
  - ~/.profile
  - ~/.ssh/*.pub
  - ~/.tcshrc
  - ~/.zlogin
  - ~/.zprofile
  - ~/.zshenv
  - ~/.zshrc

noDeletePaths:
  - .git
  - "!**/.git/**/*.lock"

# A name counts only where git ignores the folder and tracks nothing in it.
disposablePaths: [
  $TMPDIR/, ~/.cache/, ~/Library/Caches/, ~/.npm/_cacache/, ~/.npm/_npx/, ~/.gradle/caches/,
  ~/Library/Developer/Xcode/DerivedData/,
  node_modules/, bower_components/, dist/, dist-*/, build/, _build/, .build/, cmake-build-*/, out/, target/, bin/, obj/,
  vendor/, deps/, Pods/, DerivedData/, .venv/, venv/, __pycache__/, "*.egg-info/", .eggs/, .tox/, .nox/, .hypothesis/,
  ".*_cache/", ".*-cache/", .cache/, .ipynb_checkpoints/, coverage/, htmlcov/, .nyc_output/, test-results/,
  playwright-report/, storybook-static/, _site/, .next/, .nuxt/, .output/, .svelte-kit/, .astro/, .angular/,
  .docusaurus/, .expo/, .turbo/, .vite/, .gradle/, .dart_tool/, .terraform/, .stack-work/, zig-out/, cdk.out/,
  .coverage, tmp/cache/, generated/, __generated__/, lib/, esm/, cjs/,
]
