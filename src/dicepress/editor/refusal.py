"""Refusal: a request of the editor's that is not carried out."""


class Refusal(Exception):
    """Its message is shown to the author as it stands, so it is a sentence that gives the cause and the cure."""
