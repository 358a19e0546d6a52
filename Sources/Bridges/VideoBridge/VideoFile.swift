import CFFmpeg
import CodecBridge
import PixelGeometry

/// The video track of an MP4, MOV, WebM or Matroska file, read with FFmpeg's libraries.
package final class VideoFile {
  package struct NoVideoTrack: Error {}

  private let input: MappedInput
  private var format: UnsafeMutablePointer<AVFormatContext>?
  private var decoder: UnsafeMutablePointer<AVCodecContext>?
  private var trackIndex: Int32 = 0
  /// The first frame's time in milliseconds, which need not be zero.
  private var firstTime: Double?

  /// Reads the header. `demuxer` is FFmpeg's name for the only one that gets to see the file.
  package init(_ file: MappedFile, demuxer: String) throws {
    input = try MappedInput(file)
    format = avformat_alloc_context()
    format?.pointee.pb = input.context
    var options: OpaquePointer?
    av_dict_set(&options, "export_xmp", "1", 0)
    defer { av_dict_free(&options) }
    try Self.check(avformat_open_input(&format, nil, av_find_input_format(demuxer), &options))
    try Self.check(avformat_find_stream_info(format, nil))
    trackIndex = av_find_best_stream(format, AVMEDIA_TYPE_VIDEO, -1, -1, nil, 0)
    // The cover of a song is a video track too.
    guard trackIndex >= 0, track.pointee.disposition & AV_DISPOSITION_ATTACHED_PIC == 0 else {
      throw NoVideoTrack()
    }
    guard avcodec_find_decoder(parameters.codec_id) != nil else {
      throw CodecError.unsupported(message: "no decoder for \(codecName)")
    }
  }

  deinit {
    avcodec_free_context(&decoder)
    avformat_close_input(&format)
  }

  /// With square pixels, and before `orientation`.
  package var size: PixelSize {
    let ratio = av_q2d(av_guess_sample_aspect_ratio(format, track, nil))
    let stretch = (0.1...10).contains(ratio) ? ratio : 1
    return PixelSize(
      width: Int((Double(parameters.width) * stretch).rounded()), height: parameters.height)
  }

  package var orientation: Orientation {
    guard let matrix = salon_av_display_matrix(track) else { return .upright }
    let isMirrored = Double(matrix[0]) * Double(matrix[4]) < Double(matrix[1]) * Double(matrix[3])
    // Where the matrix takes the stored picture's x axis, before any mirror.
    let (x, y) = (Double(matrix[0]) * (isMirrored ? -1 : 1), Double(matrix[1]))
    let turns = abs(x) >= abs(y) ? (x < 0 ? 2 : 0) : (y > 0 ? 1 : 3)
    return Orientation(quarterTurns: turns, isMirrored: isMirrored)
  }

  /// Nil for a recording that does not state its length.
  package var milliseconds: Int? {
    format.flatMap { $0.pointee.duration > 0 ? Int($0.pointee.duration / 1000) : nil }
  }

  package var tags: ColorTags? {
    ColorTags(
      primariesCode: parameters.color_primaries.rawValue,
      transferCode: parameters.color_trc.rawValue)
  }

  /// An entry of the container's metadata, in any letter case.
  package func entry(_ key: String) -> String? {
    av_dict_get(format?.pointee.metadata, key, nil, 0).map { String(cString: $0.pointee.value) }
  }

  /// The next frame, at or after a time, as RGB of `size`. Times must not go back.
  package func frame(fromMilliseconds time: Int) throws -> Image? {
    if decoder == nil {
      decoder = avcodec_alloc_context3(avcodec_find_decoder(parameters.codec_id))
      try Self.check(avcodec_parameters_to_context(decoder, track.pointee.codecpar))
      try Self.check(avcodec_open2(decoder, nil, nil))
    }
    var frame = av_frame_alloc()
    defer { av_frame_free(&frame) }
    guard let frame else { throw CodecError.outOfMemory }
    while case let status = avcodec_receive_frame(decoder, frame), status != SALON_AV_END {
      guard status != SALON_AV_NEEDS_INPUT else {
        try sendPacket()
        continue
      }
      try Self.check(status)
      let shown =
        Double(frame.pointee.best_effort_timestamp) * av_q2d(track.pointee.time_base) * 1000
      let start = firstTime ?? shown
      firstTime = start
      // A frame with no time has a large negative one.
      if shown < -1e9 || shown - start >= Double(time) { return try image(of: frame) }
    }
    return nil
  }

  private var track: UnsafeMutablePointer<AVStream> {
    guard let track = format?.pointee.streams[Int(trackIndex)] else {
      preconditionFailure("the file is not open")
    }
    return track
  }

  private var parameters: AVCodecParameters { track.pointee.codecpar.pointee }

  private var codecName: String { String(cString: avcodec_get_name(parameters.codec_id)) }

  private func sendPacket() throws {
    var packet = av_packet_alloc()
    defer { av_packet_free(&packet) }
    let status = av_read_frame(format, packet)
    // No packet asks the decoder for the frames that it holds back.
    if status == SALON_AV_END { return try Self.check(avcodec_send_packet(decoder, nil)) }
    try Self.check(status)
    if packet?.pointee.stream_index == trackIndex {
      try Self.check(avcodec_send_packet(decoder, packet))
    }
  }

  private func image(of frame: UnsafeMutablePointer<AVFrame>) throws -> Image {
    let (stored, size) = (frame.pointee, size)
    let depth: Image.Depth = tags == nil ? .eight : .sixteen
    var converted = av_frame_alloc()
    defer { av_frame_free(&converted) }
    let scaler = sws_getContext(
      stored.width, stored.height, AVPixelFormat(stored.format), Int32(size.width),
      Int32(size.height),
      depth == .eight ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGB48LE, SALON_SWS_QUALITY, nil, nil, nil)
    guard let scaler, let rgb = converted else {
      throw CodecError.unsupported(message: "the pixels of \(codecName)")
    }
    defer { sws_freeContext(scaler) }
    // Players take a video that names no matrix for BT.709 if it is larger than television's.
    let isUnnamedHD =
      stored.colorspace == AVCOL_SPC_UNSPECIFIED && min(stored.width, stored.height) > 576
    let matrix = sws_getCoefficients(
      isUnnamedHD ? SWS_CS_ITU709 : Int32(stored.colorspace.rawValue))
    sws_setColorspaceDetails(
      scaler, matrix, stored.color_range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1, 0, 1 << 16, 1 << 16
    )
    try Self.check(sws_scale_frame(scaler, rgb, frame))
    guard let start = rgb.pointee.data.0 else { throw CodecError.outOfMemory }
    return try Image(
      rows: start, stride: Int(rgb.pointee.linesize.0), size: size, bands: 3, depth: depth)
  }

  private static func check(_ status: Int32) throws {
    guard status < 0 else { return }
    var text: [CChar] = Array(repeating: 0, count: 128)
    av_strerror(status, &text, text.count)
    let message = String(
      decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    switch status {
    case SALON_AV_NO_MEMORY: throw CodecError.outOfMemory
    case SALON_AV_NOT_IMPLEMENTED, SALON_AV_NO_FUNCTION:
      throw CodecError.unsupported(message: message)
    default: throw CodecError.failed(message: message)
    }
  }
}
