import Decoding

// Video has a program of its own, because FFmpeg's libraries are optional and slow to load.
DecoderServer.run(handlers: [VideoHandler.self])
