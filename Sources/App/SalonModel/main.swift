import Inference

// The model has a program of its own, because OpenBLAS and SentencePiece are optional.
ModelServer.run()
