"""The inspector and the dialogs, each described once as blocks. A host only draws them."""
