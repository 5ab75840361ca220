docker|podman|nerdctl|finch:
  options: -H|--host= -c|--context|--connection= --config= -l|--log-level= --namespace= --tlscacert= --tlscert= --tlskey=
  operands: text
  subcommands:
    run|create: &run
      style: ordered
      options: >-
        -v|--volume= --mount= -e|--env= --env-file= -w|--workdir= --entrypoint= -u|--user= --name= -p|--publish=
        --network|--net= --network-alias= --platform= -h|--hostname= -m|--memory= --memory-swap= --cpus= --cpuset-cpus= --gpus=
        -l|--label= --label-file= --add-host= --cap-add= --cap-drop= --device= --dns= --expose= --group-add= --ipc= --pid=
        --userns= --uts= --link= --log-driver= --log-opt= --pull= --restart= --runtime= --security-opt= --shm-size= --sysctl=
        --tmpfs= --ulimit= --volumes-from= --stop-signal= --stop-timeout= --health-cmd= --health-interval= --health-retries=
        --health-timeout= --health-start-period= --pids-limit= --cidfile= --cgroupns= --ip= --pod= --secret= -a|--attach=
        --detach-keys= --index=
      handler: containers:run
    exec: *run
    cp: &cp {handler: "containers:copy"}
    rm|remove: &rm {options: -v|--volumes -f|--force, operands: text}
    build: &build {options: -f|--file=read -t|--tag= --secret= --ssh= --build-arg=, operands: text}
    save|export: {options: -o|--output=write, operands: text}
    container: {operands: text, subcommands: {run|create: *run, exec: *run, cp: *cp, rm|remove: *rm}}
    volume: {options: -h|--help, operands: text}
    secret|config: {operands: text, subcommands: {create: {operands: text read}}}
    compose: &compose
      options: -f|--file= -p|--project-name= --profile= --env-file= --project-directory=cwd --progress= --ansi= --parallel= --dry-run
      inert: --dry-run
      operands: text
      subcommands:
        run: &service
          style: ordered
          options: -v|--volume= -e|--env= -w|--workdir= --entrypoint= -u|--user= --name= -p|--publish= -l|--label= --index= --pull=
          handler: containers:run_service
        exec: *service
        cp: *cp
        down: {options: -v|--volumes|--volume -t|--timeout= --rmi= -h|--help, operands: text}
        rm: *rm
        up: {options: -V|--renew-anon-volumes, operands: text}
        config|convert:
          options: -q|--quiet|--services|--volumes|--images|--profiles|--hash|--no-interpolate|--hide -o|--output=write
          handler: containers:show_configuration
docker-compose|podman-compose: *compose
colima|limactl|orb|orbctl: {options: -p|--profile=, operands: text}

kubectl|oc|kubecolor|k:
  options: >-
    -n|--namespace= --context= --cluster= --kubeconfig= --user= -s|--server= --token= --as= --as-group= --request-timeout=
    --client-key= --client-certificate= --certificate-authority= -v= -o|--output= -l|--selector= --field-selector=
    -c|--container= -A|--all-namespaces --all --dry-run -h|--help
  inert: --dry-run
  operands: text
  subcommands:
    exec|rsh: {options: --pod-running-timeout=, operands: text remote-command}
    run|debug: {options: --image= --env= --restart=, handler: "containers:pod_command"}
    cp: *cp
    get: {options: --template=, handler: "containers:get"}
    delete: {options: -f|--filename= -k|--kustomize= --grace-period= --timeout=, handler: "containers:delete"}
    apply|replace: {options: -f|--filename=read -k|--kustomize= --prune --force}
    create:
      options: -f|--filename=read --from-file=guess --from-env-file=read --from-literal= --key=read --cert=
      operands: text
      subcommands: {token: {output: secret}}
    config: {operands: text, subcommands: {view: {options: --raw|--flatten|--reveal, handler: "credentials:if_revealed"}}}
    whoami: {options: -t|--show-token|--reveal, handler: "credentials:if_revealed"}
    completion: {output: setup}
microk8s|k3s|k0s: {subcommands: {kubectl: {style: literal, handler: "containers:embedded"}}}
helm:
  options: -n|--namespace= --kube-context= --kubeconfig= -f|--values=read --set= --set-string= --set-file=guess --dry-run -h|--help
  inert: --dry-run
  operands: text
helmfile|skaffold|tilt|argocd|flux|velero: {options: -f|--file= -e|--environment= -n|--namespace= -l= -h|--help, operands: text}
kind|k3d|kubeadm|eksctl|kops: {options: --name= --region= --profile= --kubeconfig= -h|--help, operands: text}
minikube:
  options: -p|--profile= -h|--help
  subcommands:
    ssh: {operands: remote-shell}
    kubectl: {handler: "containers:embedded"}
    docker-env|podman-env: {output: setup}
