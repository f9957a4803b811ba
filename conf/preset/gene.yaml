# @package _global_
# Transcription factors are rare, so training takes equally many nodes of each class.
