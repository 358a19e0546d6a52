/// An image search's own URL for a result, which names the picture and its page in parameters.
struct SearchWrapper {
  /// Parameters that always hold a picture's URL.
  private static let pictureNames: [String] = [
    "imgurl", "mediaurl", "img_url", "image_url", "imageurl", "objurl", "iai",
  ]
  /// Parameters that hold whatever the wrapper leads to, a picture or a page.
  private static let targetNames: [String] = ["url", "u"]
  /// Parameters that hold the picture if their URL has a picture's extension.
  private static let usualNames: [String] = targetNames + ["media", "src", "image", "img", "q"]
  private static let pageNames: [String] = [
    "imgrefurl", "purl", "rurl", "refurl", "fromurl", "page_url",
  ]

  let picture: WebURL
  let page: WebURL?
  /// False if `picture` was found under an unknown parameter, and so may be a watermark or a default.
  let hasKnownParameter: Bool

  init?(_ url: WebURL) {
    // The search below is quadratic in the number of parameters.
    let parameters = Array(url.parameters.prefix(200))
    func urls(_ names: [String]) -> [WebURL] {
      names.flatMap { name in parameters.filter { $0.name == name } }.compactMap {
        // Yahoo leaves the scheme out.
        WebURL($0.value)
          ?? ($0.name == "imgurl" && $0.value.contains("/")
            ? WebURL("https://" + $0.value) : nil)
      }
    }
    func firstPicture(among names: [String]) -> WebURL? {
      urls(names).first(where: \.hasPictureExtension)
    }
    let certain = urls(Self.pictureNames).first
    guard certain != nil || !url.hasPictureExtension else { return nil }
    guard
      let picture = certain ?? firstPicture(among: Self.usualNames)
        ?? firstPicture(among: parameters.map(\.name)) ?? urls(Self.targetNames).first
    else { return nil }
    self.picture = picture
    hasKnownParameter = urls(Self.pictureNames + Self.usualNames).contains(picture)
    page = urls(Self.pageNames + Self.targetNames).first { $0 != picture }
  }
}
