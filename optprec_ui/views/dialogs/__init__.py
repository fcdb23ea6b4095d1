"""The dialogs, each described once as blocks. A host only draws them."""
