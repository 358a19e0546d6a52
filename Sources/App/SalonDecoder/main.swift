import Decoding

DecoderServer.run(handlers: DecoderServer.pictureHandlers)
