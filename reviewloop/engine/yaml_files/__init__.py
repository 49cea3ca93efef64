"""Reading, rewriting and merging the YAML files of rubrics and pipelines."""
