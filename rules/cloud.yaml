version: 1
commands:
  - id: cloud.destroy
    verdict: block
    run:
      - terraform destroy|destroy-all
      - terraform apply -destroy
      - terraform run-all|run|stack ... destroy
      - pulumi destroy|down|dn
      - cdk destroy|remove|delete|down|terminate
      - cdk app delete
      - aws cloudformation delete-stack|delete-stack-set|delete-stack-instances
      - aws eks delete-cluster
      - aws organizations close-account|delete-organization
      - aws-nuke
      - cloud-nuke aws
      - eksctl|kops delete cluster
      - gcloud ... projects|folders delete
      - gcloud ... container clusters delete
      - gcloud deployment-manager deployments delete
      - az group|aks delete
      - doctl kubernetes|k8s cluster delete|rm
      - supabase projects delete
      - railway delete
    unless: [-target, --target]
    reason: destroys a whole stack, project or cluster
    instead: show what would go, as `terraform plan -destroy` does, and ask the user to run it
    examples:
      stops: ["terraform destroy", "az group delete -n shop", "pulumi destroy --yes"]
      passes: ["terraform plan -destroy", "pulumi preview"]

  - id: cloud.empty-storage
    verdict: block
    run:
      - aws s3 rm --recursive
      - aws s3 rb --force
      - gsutil rm|del --recursive
      - gsutil rm|del ... *[*][*]
      - gcloud ... storage rm --recursive
      - gcloud storage rm ... *[*][*]
      - az storage blob|file delete-batch
      - azcopy remove|rm --recursive
      - rclone purge
      - s3cmd rm|del --recursive
      - s3cmd rb --force
      - s3cmd rb --recursive
      - firebase firestore:delete --all-collections
      - firebase database:remove /
      - consul del --prefix
      - consul kv delete -recurse
    reason: deletes everything in a bucket or under a prefix
    instead: list it first, and delete the objects that you mean by name
    examples:
      stops: ["aws s3 rm s3://shop --recursive", "gsutil -m rm -r gs://shop"]
      passes: ["aws s3 rm s3://shop --recursive --dryrun"]

  - id: cloud.delete
    verdict: confirm
    run:
      - terraform destroy
      - terraform state rm|push
      - terraform workspace delete
      - terraform force-unlock
      - pulumi destroy|down
      - pulumi stack rm
      - pulumi state delete
      - aws * delete|delete-*|terminate-*|batch-delete-*|purge-*|deregister-*|release-address|schedule-key-deletion|admin-delete-user
      - aws s3 rm|rb
      - gcloud ... delete|destroy
      - gcloud storage rm
      - gsutil rm|del|rb
      - az ... delete|purge
      - azcopy remove|rm
      - doctl ... delete|destroy|rm|terminate|delete-*|*-delete
      - rclone delete|deletefile|rmdir|cleanup
      - s3cmd rm|del|rb|delete-bucket
      - vercel remove|rm
      - vercel project|projects|domains|dns|env|alias|blob rm|remove|del
      - netlify sites:delete|env:unset|env:delete|blobs:delete
      - wrangler ... delete
      - fly destroy
      - fly apps|app|volumes|volume|vol|machine|machines|m|postgres|pg|redis|mpg|storage destroy|delete|remove|rm
      - fly secrets unset
      - heroku destroy|*:destroy|apps:delete|addons:remove|pg:reset|pg:backups:restore|pg:backups:delete|config:unset
      - firebase *:delete|*:destroy|database:remove|hosting:disable
      - supabase functions|branches delete
      - supabase secrets unset
      - supabase storage rm
      - railway down
      - railway volume|environment|service delete|rm|remove
      - vault delete
      - vault kv delete|destroy
      - vault kv metadata delete
      - vault secrets|auth disable
      - doppler ... delete
      - op item|vault|document delete|rm|remove
      - turso db|group destroy
      - kafka-topics --delete
      - kafka-topics reset|force_reset|delete_vhost|delete_queue|purge_queue
      - influx delete
      - influx bucket|org delete
      - restic forget|delete
      - eksctl|kops delete
    unless: [--local]
    reason: deletes a cloud resource or its data
    instead: show the user what it is, and ask them to delete it
    examples:
      stops: ["aws ec2 terminate-instances --instance-ids i-1", "fly apps destroy shop", "terraform destroy -target=aws_instance.web"]
      passes: ["aws ec2 describe-instances", "fly apps list"]

  - id: cloud.database-reset
    verdict: confirm
    run: supabase db reset
    reason: drops the project's database and builds it again
    instead: apply migrations with `supabase migration up`
    examples:
      stops: ["supabase db reset --linked"]
      passes: ["supabase db diff"]

  - id: cloud.mirror
    verdict: confirm
    reason: deletes whatever the source lacks from remote storage
    instead: copy without deleting, or show a dry run first
    examples:
      stops: ["aws s3 sync dist s3://shop --delete"]
      passes: ["aws s3 sync dist s3://shop"]

  - id: cloud.api-destroy
    verdict: block
    reason: deletes a whole repository, or every index, through its API
    instead: ask the user to run it
    examples:
      stops: ["curl -X DELETE https://api.github.com/repos/example/shop"]
      passes: ["curl https://api.github.com/repos/example/shop"]

  - id: cloud.api-delete
    verdict: confirm
    reason: deletes a cloud resource through its provider's API
    instead: show the user what it is, and ask them to delete it
    examples:
      stops: ["curl -X DELETE https://api.digitalocean.com/v2/droplets/1"]
      passes: ["curl -X DELETE http://localhost:3000/items/1"]
