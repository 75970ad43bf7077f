"""Model-written and model-labelled data. No person wrote or labelled any of it.

Each set has a module of its own, so that editing one reruns only the stages that import it.
"""
