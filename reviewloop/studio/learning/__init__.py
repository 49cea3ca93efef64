"""From what people corrected, and what first drafts fail, to a change of the rubric that is proven."""
