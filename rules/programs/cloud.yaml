terraform|tofu|terragrunt|opentofu:
  style: long
  options: >-
    -chdir=cwd -var= -var-file= -target= -state= -out=write -backend-config= -destroy -dry-run -h|--help
    --working-dir|--terragrunt-working-dir=cwd
  inert: -dry-run
  operands: text
  subcommands:
    output: {handler: "credentials:if_named"}
pulumi:
  options: -C|--cwd=cwd -s|--stack= -t|--target= --preview-only --show-secrets|--reveal -h|--help
  inert: --preview-only
  operands: text
  handler: credentials:if_revealed
cdk|aws-cdk|cdktf|sam|serverless|sls|sst|amplify|azd|copilot|eb:
  options: --profile= -r|--region= -s|--stage= -c|--context|--config= -a|--app= --stack-name= --env-vars= -h|--help
  operands: text

aws|awslocal:
  options: >-
    --profile= --region= --endpoint-url= --output= --query= --color= --ca-bundle= --cli-read-timeout= --cli-connect-timeout=
    --body=read --dry-run|--dryrun|--generate-cli-skeleton
  inert: --dry-run
  handler: cloud:aws
  subcommands:
    s3:
      options: >-
        --recursive --delete --force --exclude= --include= --acl= --cache-control= --content-type= --content-encoding=
        --storage-class= --metadata= --metadata-directive= --sse-kms-key-id= --expires=
      handler: cloud:aws
      subcommands: {cp: &transfer {handler: "cloud:transfer"}, mv: *transfer, sync: *transfer}
    configure: {operands: text, subcommands: {get: &named {handler: "credentials:if_named"}, export-credentials: &secret {operands: text, output: secret}}}
    secretsmanager: {handler: "cloud:aws", subcommands: {get-secret-value|batch-get-secret-value: *secret}}
    ssm: {options: --with-decryption|--reveal, handler: "cloud:aws"}
    sts: {subcommands: {get-session-token|assume-role|get-federation-token|assume-role-with-web-identity: *secret}}
    ecr|ecr-public|eks|rds|codeartifact|iam|sso:
      handler: cloud:aws
      subcommands:
        get-login-password|get-login|get-token|get-authorization-token|generate-db-auth-token|create-access-key|get-role-credentials: *secret
gcloud:
  options: >-
    --project= --account= --configuration= --format= --filter= --zone= --region= --location= --verbosity= --key-file=
    --impersonate-service-account= --data-file=read --command=remote-shell --ssh-key-file= --dry-run -h|--help
  inert: --dry-run
  operands: text
  subcommands:
    help|topic|config: {handler: "cloud:own_settings"}
    auth:
      operands: text
      subcommands:
        print-access-token|print-identity-token|print-refresh-token: *secret
        application-default: {subcommands: {print-access-token: *secret}}
    secrets: {operands: text, subcommands: {versions: {operands: text, subcommands: {access: {options: --out-file=write, handler: "credentials:unless_saved"}}}}}
    compute: {operands: text, subcommands: {scp: {options: --recurse|--recursive, handler: "cloud:transfer"}, ssh: {operands: text remote-shell}}}
    storage:
      options: -r|-R|--recursive --delete-unmatched-destination-objects|--delete -x|--exclude-regex|--exclude=
      operands: text
      subcommands: {cp: *transfer, mv: *transfer, rsync: *transfer}
gsutil:
  options: -o= -h= -u= -i= -r|-R|--recursive
  operands: text
  subcommands:
    cp: *transfer
    mv: *transfer
    rsync: {options: -d|--delete -n -x|--exclude-regex=, inert: -n, handler: "cloud:transfer"}
az:
  options: >-
    --subscription= -g|--resource-group= -n|--name= -o|--output= --query= -f|--file=read --source=guess --ssh-key-values=
    --dryrun|--dry-run -h|--help
  inert: --dryrun
  operands: text
  subcommands:
    account: {subcommands: {get-access-token: *secret}}
    keyvault: {operands: text, subcommands: {secret: {operands: text, subcommands: {show: *secret}}}}
    storage: {operands: text, subcommands: {account: {subcommands: {keys|show-connection-string: *secret}}}}
    acr: {operands: text, subcommands: {credential: *secret}}
    ad: {subcommands: {sp: {subcommands: {create-for-rbac: *secret}}}}
azcopy: {options: --recursive --dry-run, inert: --dry-run, operands: text, subcommands: {copy|cp: *transfer, sync: *transfer}}
doctl|hcloud|linode-cli|vultr-cli|scw|oci|openstack|civo|ibmcloud|neonctl|neon|pscale|render|heroku-cli|koyeb:
  {options: --context= -t|--access-token= -o|--output= --profile= --region= -h|--help, operands: text}
rclone:
  options: --config= --exclude= --include= --filter= --transfers= --min-age= --max-age= --log-file= --bwlimit= -n|--dry-run -h|--help
  inert: --dry-run
  operands: text
  subcommands:
    copy|copyto: *transfer
    move|moveto: *transfer
    sync: *transfer
    cat: {operands: read-tree}
    config: {subcommands: {show|dump: *secret}}
s3cmd|s5cmd|mc|mcli|b2:
  options: -c|--config= -r|--recursive --force --delete-removed|--remove|--delete --exclude= --include= --endpoint-url= -n|--dry-run
  inert: --dry-run
  operands: text
  subcommands: {cp|put|get: *transfer, mv: *transfer, sync|mirror: *transfer}

vercel|vc:
  options: -t|--token= -S|--scope= --cwd=cwd -e|--env= --environment= -h|--help
  operands: text
  subcommands: {env: {operands: text, subcommands: {pull: {operands: write}}}}
netlify|ntl|netlify-cli:
  options: --auth= -s|--site= --context= --plain|--json|--reveal -h|--help
  operands: text
  subcommands:
    env:get: *named
    env:list: {handler: "credentials:if_revealed"}
    env:import: {operands: read}
    dev:exec: {operands: command}
wrangler:
  options: -c|--config= -e|--env= --env-file=envfile --name= --cwd=cwd --local --dry-run -h|--help
  inert: --dry-run
  operands: text
  subcommands:
    d1: {operands: text, subcommands: {execute: {options: --command=sql --file=sql-file, handler: "databases:sql_options"}}}
    secret: {operands: text, subcommands: {bulk: {operands: read}}}
    r2: {options: -f|--file=read, operands: text}
fly|flyctl:
  options: -a|--app= -c|--config= -t|--access-token= -o|--org= -h|--help
  operands: text
  subcommands:
    ssh: {options: -C|--command=remote-shell, operands: text}
    auth: {subcommands: {token: *secret}}
    tokens: {subcommands: {create: *secret}}
heroku:
  options: -a|--app= -r|--remote= --confirm= -h|--help
  operands: text
  subcommands:
    run|run:detached: {options: -s|--size= -e|--env=, operands: remote-shell}
    pg:psql|psql: {options: -c|--command=sql -f|--file=sql-file, handler: "databases:sql_options"}
    config|auth:token|authorizations:create|pg:credentials:url|redis:credentials: *secret
    config:get: *named
firebase|firebase-tools:
  options: -P|--project= --token= -c|--config= -r|--recursive --all-collections -h|--help
  operands: text
  subcommands:
    emulators:exec: {options: --only= --import=, operands: shell}
    login:ci|functions:secrets:access: *secret
supabase:
  options: --workdir=cwd --project-ref= --db-url= --linked --no-backup --dry-run -h|--help
  inert: --dry-run
  operands: text
  subcommands:
    db: {operands: text, subcommands: {query: {options: -f|--file=sql-file, handler: "databases:sql_operands"}}}
    projects: {operands: text, subcommands: {api-keys: *secret}}
railway:
  options: -s|--service= -e|--environment= -h|--help
  operands: text
  subcommands:
    run|local: {operands: command}
    ssh: {operands: remote-shell}
    variables|variable|vars: {options: --set|--hide=, handler: "credentials:unless_hidden", subcommands: {set|delete: {operands: text}}}
vault|bao:
  style: long
  options: -address= -namespace= -mount= -format= -field= -prefix -h|--help
  subcommands:
    read|print|unwrap: *secret
    kv: {subcommands: {get: *secret}}
    token: {subcommands: {create: *secret}}
consul|nomad|etcdctl: {style: long, options: --endpoints= --cacert= --cert= --key= --prefix -recurse, operands: text}
kafka-topics|kafka-topics.sh|rabbitmqctl: {options: --bootstrap-server= --topic= --delete -n= -p=, operands: text}
restic|borg: {options: -r|--repo= -p|--password-file= -e|--exclude= -n|--dry-run, inert: --dry-run}
