import CVips
import PixelGeometry

/// A libvips image: a pipeline that runs only when its pixels are asked for. Operations, options
/// and enumerations go by libvips' own names, as on its command line.
package final class Image {
  package typealias Options = KeyValuePairs<String, String>

  /// The type of a sample in memory, with its bytes as the raw value. A float is 1 at white.
  package enum Depth: Int {
    case eight = 1
    case sixteen = 2
    case float = 4

    fileprivate var format: VipsBandFormat {
      switch self {
      case .eight: VIPS_FORMAT_UCHAR
      case .sixteen: VIPS_FORMAT_USHORT
      case .float: VIPS_FORMAT_FLOAT
      }
    }
  }

  private static let profileField: String = "icc-profile-data"

  let pointer: UnsafeMutablePointer<VipsImage>
  /// The file that the pipeline reads, which must stay mapped for as long as it can run.
  private let source: MappedFile?

  private init(taking pointer: UnsafeMutablePointer<VipsImage>?, source: MappedFile?) throws {
    guard let pointer else { throw CodecError.fromVips() }
    self.pointer = pointer
    self.source = source
  }

  private convenience init(outputOf call: VipsCall, source: MappedFile?) throws {
    let output = try call.run(output: "out") { g_value_dup_object($0) }
    try self.init(taking: output?.assumingMemoryBound(to: VipsImage.self), source: source)
  }

  /// Reads a file's header with one of libvips' buffer loaders.
  package convenience init(
    loading file: MappedFile, with loader: String, _ options: [(String, String)]
  ) throws {
    let call = try VipsCall(loader, options)
    call.set("buffer", to: file)
    try self.init(outputOf: call, source: file)
  }

  /// The result of an operation that takes no image, such as `text`.
  package convenience init(madeBy operation: String, _ options: Options) throws {
    try self.init(outputOf: VipsCall(operation, options), source: nil)
  }

  /// Lets `fill` write the rows, with the bands interleaved. By default they are grey or RGB, with or
  /// without alpha.
  package convenience init(
    size: PixelSize, bands: Int, depth: Depth = .eight, interpretation: String? = nil,
    fill: (UnsafeMutableRawBufferPointer) throws -> Void
  ) throws {
    try self.init(taking: vips_image_new_memory(), source: nil)
    let usual = depth == .sixteen ? (bands < 3 ? "grey16" : "rgb16") : (bands < 3 ? "b-w" : "srgb")
    let type = vips_enum_from_nick("salon", vips_interpretation_get_type(), interpretation ?? usual)
    vips_image_init_fields(
      pointer, Int32(size.width), Int32(size.height), Int32(bands), depth.format, VIPS_CODING_NONE,
      VipsInterpretation(type), 1, 1)
    guard vips_image_write_prepare(pointer) == 0 else { throw CodecError.fromVips() }
    let count = size.width * size.height * bands * depth.rawValue
    try fill(UnsafeMutableRawBufferPointer(start: pointer.pointee.data, count: count))
  }

  /// Copies rows, whose samples are in this machine's byte order.
  package convenience init(
    pixels: [UInt8], size: PixelSize, bands: Int, depth: Depth = .eight,
    interpretation: String? = nil
  ) throws {
    try self.init(size: size, bands: bands, depth: depth, interpretation: interpretation) { rows in
      precondition(rows.count == pixels.count, "the pixels do not match their size")
      pixels.withUnsafeBytes(rows.copyMemory)
    }
  }

  /// Copies rows that start `stride` bytes apart.
  package convenience init(
    rows: UnsafeRawPointer, stride: Int, size: PixelSize, bands: Int, depth: Depth = .eight,
    interpretation: String? = nil
  ) throws {
    let length = size.width * bands * depth.rawValue
    try self.init(size: size, bands: bands, depth: depth, interpretation: interpretation) { copy in
      for row in 0..<size.height {
        copy.baseAddress?.advanced(by: row * length).copyMemory(
          from: rows + row * stride, byteCount: length)
      }
    }
  }

  /// An animation that loops for ever, with its RGBA frames one below another, as libvips holds them.
  /// `frames` appends one for each of the `delays`, which are in milliseconds.
  package convenience init(
    animationOf frame: PixelSize, delays: [Int],
    frames: (_ append: ([UInt8]) throws -> Void) throws -> Void
  ) throws {
    try self.init(
      size: PixelSize(width: frame.width, height: frame.height * delays.count), bands: 4
    ) { rows in
      var filled = 0
      try frames { pixels in
        guard pixels.count <= rows.count - filled else { throw CodecError.failed(message: nil) }
        UnsafeMutableRawBufferPointer(rebasing: rows[filled...]).copyBytes(from: pixels)
        filled += pixels.count
      }
      guard filled == rows.count else { throw CodecError.failed(message: nil) }
    }
    vips_image_set_int(pointer, "page-height", Int32(frame.height))
    vips_image_set_int(pointer, "loop", 0)
    vips_image_set_array_int(
      pointer, "delay", delays.map(Int32.init(clamping:)), Int32(delays.count))
  }

  deinit {
    g_object_unref(pointer)
  }

  /// Starts libvips. Call it once, before any image is made.
  package static func startLibrary(threads: Int, cachedOperations: Int) throws {
    guard vips_init("salon-decoder") == 0 else { throw CodecError.fromVips() }
    vips_concurrency_set(Int32(threads))
    vips_cache_set_max(Int32(cachedOperations))
  }

  // MARK: The header

  package var width: Int { Int(vips_image_get_width(pointer)) }
  package var height: Int { Int(vips_image_get_height(pointer)) }
  package var size: PixelSize { PixelSize(width: width, height: height) }
  package var bands: Int { Int(vips_image_get_bands(pointer)) }

  package var pageCount: Int { Int(vips_image_get_n_pages(pointer)) }
  /// Whether the pixels are packed in a coding such as LabQ, rather than stored band by band.
  package var isCoded: Bool { vips_image_get_coding(pointer) != VIPS_CODING_NONE }

  package var orientation: Orientation {
    Orientation(exif: Int(vips_image_get_orientation(pointer)))
  }

  /// libvips' name for the type of a sample, such as `uchar` or `ushort`.
  package var bandFormat: String {
    String(
      cString: vips_enum_nick(vips_band_format_get_type(), vips_image_get_format(pointer).rawValue))
  }

  /// libvips' name for the colour space, such as `srgb`, `grey16` or `cmyk`.
  package var interpretation: String {
    let guessed = vips_image_guess_interpretation(pointer)
    return String(cString: vips_enum_nick(vips_interpretation_get_type(), guessed.rawValue))
  }

  package func has(_ field: String) -> Bool { vips_image_get_typeof(pointer, field) != 0 }

  package func text(_ field: String) -> String? {
    var value: UnsafePointer<CChar>?
    guard has(field), vips_image_get_string(pointer, field, &value) == 0 else { return nil }
    return value.map { String(cString: $0) }
  }

  package func integers(_ field: String) -> [Int] {
    var values: UnsafeMutablePointer<Int32>?
    var count: Int32 = 0
    guard has(field), vips_image_get_array_int(pointer, field, &values, &count) == 0 else {
      return []
    }
    return UnsafeBufferPointer(start: values, count: Int(count)).map(Int.init)
  }

  /// The ICC profile, or no bytes.
  package var profile: [UInt8] { blob(Self.profileField) }

  /// No bytes if the field is missing.
  package func blob(_ field: String) -> [UInt8] {
    var start: UnsafeRawPointer?
    var length = 0
    guard has(field), vips_image_get_blob(pointer, field, &start, &length) == 0 else { return [] }
    return Array(UnsafeRawBufferPointer(start: start, count: length))
  }

  /// The same pixels with this ICC profile, or with none if it is empty.
  package func with(profile: [UInt8]) throws -> Image {
    guard !profile.isEmpty || has(Self.profileField) else { return self }
    let copy = try applying("copy")
    vips_image_remove(copy.pointer, Self.profileField)
    if !profile.isEmpty {
      vips_image_set_blob_copy(copy.pointer, Self.profileField, profile, profile.count)
    }
    return copy
  }

  /// Whether this system's libvips knows an operation's option.
  package static func supports(option: String, of operation: String) throws -> Bool {
    try VipsCall(operation, [:]).has(option)
  }

  // MARK: Extending the pipeline

  /// `input` is the name of the operation's argument that takes this image.
  package func applying(_ operation: String, _ options: Options = [:], input: String = "in") throws
    -> Image
  {
    let call = try VipsCall(operation, options)
    call.set(input, to: self)
    return try Image(outputOf: call, source: source)
  }

  /// Lays an image with alpha over this one. The result has alpha.
  package func covered(by overlay: Image, x: Int, y: Int) throws -> Image {
    let call = try VipsCall("composite2", ["mode": "over", "x": "\(x)", "y": "\(y)"])
    call.set("base", to: self)
    call.set("overlay", to: overlay)
    return try Image(outputOf: call, source: source)
  }

  package func cropped(columns: Range<Int>, rows: Range<Int>) throws -> Image {
    let area: Options = [
      "left": "\(columns.lowerBound)", "top": "\(rows.lowerBound)", "width": "\(columns.count)",
      "height": "\(rows.count)",
    ]
    return try applying("extract_area", area, input: "input")
  }

  package func cropped(to area: PixelArea) throws -> Image {
    area == PixelArea(size)
      ? self : try cropped(columns: area.x..<area.maxX, rows: area.y..<area.maxY)
  }

  /// The image must be in memory, since a rotation reads it out of order.
  package func turned(by orientation: Orientation) throws -> Image {
    var image = self
    if orientation.quarterTurns != 0 {
      image = try image.applying("rot", ["angle": "d\(90 * orientation.quarterTurns)"])
    }
    return orientation.isMirrored ? try image.applying("flip", ["direction": "horizontal"]) : image
  }

  /// Stretches samples of fewer than 16 bits over the whole range of 16.
  func widened(fromBits bits: Int) throws -> Image {
    guard (9..<16).contains(bits) else { return self }
    return try applying("linear", ["a": "\(65535 / Double(1 << bits - 1))", "b": "0.5"])
      .applying("cast", ["format": "ushort"])
  }

  // MARK: Running the pipeline

  /// Runs the pipeline into an image in memory.
  package func rendered() throws -> Image {
    try Image(taking: vips_image_copy_memory(pointer), source: source)
  }

  /// A copy of the rows, with the bands interleaved.
  package func pixels() throws -> [UInt8] {
    try withPixels(Array.init)
  }

  package func floats() throws -> [Float] {
    try applying("cast", ["format": "float"]).withPixels { Array($0.bindMemory(to: Float.self)) }
  }

  package func encoded(by saver: String, _ options: Options) throws -> [UInt8] {
    let call = try VipsCall(saver, options)
    call.set("in", to: self)
    return try call.run(output: "buffer") { value in
      var length = 0
      let start = vips_value_get_blob(value, &length)
      return Array(UnsafeRawBufferPointer(start: start, count: length))
    }
  }

  func withPixels<Value>(_ body: (UnsafeRawBufferPointer) -> Value) throws -> Value {
    guard let start = vips_image_get_data(pointer) else { throw CodecError.fromVips() }
    let count = width * height * bands * Int(vips_format_sizeof(vips_image_get_format(pointer)))
    return withExtendedLifetime(self) { body(UnsafeRawBufferPointer(start: start, count: count)) }
  }
}
