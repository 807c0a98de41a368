"""The language server: what an editor is told of a project while its text is being typed."""
