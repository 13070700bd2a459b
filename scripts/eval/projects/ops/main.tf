locals {
  services = ["api", "billing", "mail", "search", "web", "worker"]
  regions  = ["east", "north", "south", "west"]
  replicas = 2
}

resource "terraform_data" "service" {
  for_each = toset([for pair in setproduct(local.services, local.regions) : join("-", pair)])
  input    = { name = each.key, replicas = local.replicas }
}

resource "terraform_data" "database" {
  triggers_replace = { engine = "postgres", zone = "north-1" }
}

resource "terraform_data" "cache" {
  input = { megabytes = 512 }
}
