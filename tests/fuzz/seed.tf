variable "v" {
  type    = map(object({ a = optional(number, 2), b = set(string) }))
  default = { k = { b = ["x", "y"] } }
}
locals {
  l = [for k, v in var.v : format("%s-%d", k, v.a * 2) if v.a >= 1 && !can(v.c)]
  m = merge({ for i in range(3) : "n${i % 2}" => i... }, yamldecode("a: [1]"), [{ (local.l[0]) = null }]...)
}
module "m" { source = "./" }
data "kubectl_file_documents" "d" { content = "a: 1\n---\nb: \u00e9" }
resource "kubectl_manifest" "a" {
  for_each           = toset(concat(data.kubectl_file_documents.d.documents, slice(split(",", "a,b"), 0, 1)))
  override_namespace = try(module.eks.ns[0], "x")
  yaml_body          = <<-Y
    a:
      ${indent(2, yamlencode(local.m))}
    %{ for z in values(var.v)[*].b }
    c: $${b} %{if length(z) == 2}${join(",", z)}%{else}${replace(each.key, "a", "b")}%{endif}
    %{ endfor }
  Y
}
resource "helm_release" "h" {
  count  = fileexists("main.tf") ? length(fileset(".", "**/*.{tf,a}")) : 0 /* c */
  name   = element(local.l, count.index) # c
  chart  = "oci://a/b"
  values = [jsonencode(zipmap(keys(local.m), flatten([1, [2, 3], 4]))), try(templatefile("main.tf", { i = 1 }), "%{~ if true ~} a %{ endif }")]
  dynamic "set" {
    for_each = local.l
    content { name = set.value }
  }
}
