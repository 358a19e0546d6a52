import CodecBridge

extension Image {
  /// Opens a file for one pass from top to bottom, with lost pixels as an error. Where libvips can
  /// lift the loader's own limits it does, since they refuse sound files far below Salon's.
  static func opening(
    _ file: MappedFile, with loader: String, page: Int? = nil, scale: Double? = nil
  ) throws -> Image {
    var options = [("access", "sequential"), ("fail_on", "error")]
    if try supports(option: "unlimited", of: loader) { options.append(("unlimited", "true")) }
    if let page { options.append(("page", "\(page)")) }
    if let scale { options.append(("scale", "\(scale)")) }
    return try Image(loading: file, with: loader, options)
  }
}
