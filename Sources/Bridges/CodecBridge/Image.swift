import CVips

/// A libvips image: a pipeline that runs only when its pixels are asked for. Operations, options
/// and enumerations go by libvips' own names, as on its command line.
package final class Image {
  package typealias Options = KeyValuePairs<String, String>

  package static let profileField: String = "icc-profile-data"
  /// The H.273 code for the primaries of Display P3.
  private static let displayP3: Int = 12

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
  package convenience init(loading file: MappedFile, with loader: String, _ options: Options) throws
  {
    let call = try VipsCall(loader, options)
    call.set("buffer", to: file)
    try self.init(outputOf: call, source: file)
  }

  /// Copies 8-bit pixels.
  convenience init(
    pixels: UnsafeRawPointer, width: Int, height: Int, bands: Int, interpretation: String = "srgb"
  ) throws {
    let copy = vips_image_new_from_memory_copy(
      pixels, width * height * bands, Int32(width), Int32(height), Int32(bands), VIPS_FORMAT_UCHAR)
    try self.init(taking: copy, source: nil)
    pointer.pointee.`Type` = VipsInterpretation(
      vips_enum_from_nick("salon", vips_interpretation_get_type(), interpretation))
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
  package var bands: Int { Int(vips_image_get_bands(pointer)) }
  package var hasAlpha: Bool { vips_image_hasalpha(pointer) != 0 }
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

  package func copyField(_ field: String, from other: Image) {
    var value = GValue()
    guard other.has(field), vips_image_get(other.pointer, field, &value) == 0 else { return }
    vips_image_set(pointer, field, &value)
    g_value_unset(&value)
  }

  package func removeField(_ field: String) {
    vips_image_remove(pointer, field)
  }

  /// Attaches an ICC profile. If it is empty and the H.273 `primaries` are those of Display P3,
  /// libvips' own P3 profile is attached.
  func setProfile(_ profile: UnsafeRawBufferPointer, orPrimaries primaries: Int?) throws {
    if !profile.isEmpty {
      vips_image_set_blob_copy(pointer, Self.profileField, profile.baseAddress, profile.count)
    } else if primaries == Self.displayP3 {
      try VipsCall("profile_load", ["name": "p3"]).run(output: "profile") {
        vips_image_set(pointer, Self.profileField, $0)
      }
    }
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

  func cropped(columns: Range<Int>, rows: Range<Int>) throws -> Image {
    let area: Options = [
      "left": "\(columns.lowerBound)", "top": "\(rows.lowerBound)", "width": "\(columns.count)",
      "height": "\(rows.count)",
    ]
    return try applying("extract_area", area, input: "input")
  }

  /// The image must be in memory, since a rotation reads it out of order.
  package func turned(by orientation: Orientation) throws -> Image {
    var image = self
    if orientation.quarterTurns != 0 {
      image = try image.applying("rot", ["angle": "d\(90 * orientation.quarterTurns)"])
    }
    return orientation.isMirrored ? try image.applying("flip", ["direction": "horizontal"]) : image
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
