"""Works out a gateway rubric, and its tools' rubrics, from logged conversations and a written policy."""
