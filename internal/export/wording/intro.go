package wording

// IntrosTitle heads the introductions of the releases that an upgrade crosses.
var IntrosTitle = define("introsTitle", "What the authors say first")
