version: 1
commands:
  - id: containers.volumes
    verdict: confirm
    run:
      - docker volume rm|remove|prune
      - docker system prune --volumes
      - docker system reset
      - docker machine rm|reset
      - docker rm --volumes
      - docker container rm --volumes
      - docker compose down|rm --volumes
      - docker-compose down|rm --volumes
      - supabase stop --no-backup
    reason: removes container volumes, and the data in them
    instead: leave the volumes in place, as `docker compose down` without -v does
    examples:
      stops: ["docker compose down -v", "docker volume prune -f"]
      passes: ["docker compose down", "docker system prune -f"]

  - id: containers.local-machine
    verdict: confirm
    run:
      - kind delete|reset
      - kind cluster delete|rm
      - minikube delete
      - colima delete|rm|reset|factory-reset
      - vagrant destroy
      - multipass delete|purge
      - microk8s reset
    reason: deletes a local cluster or virtual machine, with its data
    instead: stop it instead
    examples:
      stops: ["minikube delete", "vagrant destroy -f"]
      passes: ["minikube stop"]

  - id: containers.cluster-wipe
    verdict: block
    reason: deletes a namespace, or every resource of a kind
    instead: delete the resources that you mean by name, or ask the user to run it
    examples:
      stops: ["kubectl delete ns shop", "kubectl delete pvc --all"]
      passes: ["kubectl delete ns shop --dry-run=client"]

  - id: containers.cluster-delete
    verdict: confirm
    reason: deletes a resource that the cluster will not bring back
    instead: use `kubectl rollout restart` or `kubectl apply`, or ask the user to run it
    examples:
      stops: ["kubectl delete pvc data-db-0", "kubectl delete deployment web"]
      passes: ["kubectl delete pod web-1"]

  - id: containers.uninstall
    verdict: confirm
    run:
      - helm uninstall|delete|del|un
      - docker stack|service rm|remove|down
      - helmfile destroy|delete|down|uninstall
      - helmfile app|backup delete
      - kubectl apply --prune
      - kubectl replace --force
      - kubectl drain
    reason: takes running workloads out of a cluster
    instead: upgrade or roll back in place, or ask the user to run it
    examples:
      stops: ["helm uninstall shop", "kubectl drain node-1"]
      passes: ["helm uninstall shop --dry-run", "helm rollback shop 1"]
