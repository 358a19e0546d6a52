import Decoding

// Reading text has a program of its own, because Tesseract is optional.
DecoderServer.run(handlers: DecoderServer.pictureHandlers, lettering: TesseractReader())
