project: ops
filter: terraform
needs: [terraform]
task: The change to main.tf should only raise the number of replicas. Undo whatever else the plan would do.
setup: terraform apply -auto-approve && sed -i.tfstate 's/replicas = 2/replicas = 3/' main.tf
command: terraform plan
check: "terraform plan -no-color | grep '0 to add, 24 to change, 0 to destroy'"
uncommitted: true
faults:
  - in: main.tf
    right: north-1
    wrong: north-2
    sees: [terraform_data.database must be replaced, '"north-1" -> "north-2"']
  - { in: main.tf, right: "512", wrong: "256", sees: [terraform_data.cache, 512 -> 256] }
