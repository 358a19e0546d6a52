/// An image search's own address for a result, which names the picture and its page in parameters.
struct SearchWrapper {
  /// These always hold a picture.
  private static let pictureNames: [String] = [
    "imgurl", "mediaurl", "img_url", "image_url", "imageurl", "objurl", "iai",
  ]
  /// These hold whatever the wrapper leads to.
  private static let targetNames: [String] = ["url", "u"]
  /// These hold the picture if their address ends like one.
  private static let usualNames: [String] = targetNames + ["media", "src", "image", "img", "q"]
  private static let pageNames: [String] = [
    "imgrefurl", "purl", "rurl", "refurl", "fromurl", "page_url",
  ]

  let picture: WebURL
  let page: WebURL?
  /// False if only its extension suggests the picture, which may be a watermark or a default instead.
  let isNamed: Bool

  init?(_ address: WebURL) {
    // Each name is looked up among them all, which must not take for ever.
    let parameters: [(name: String, value: String)] = Array(address.parameters.prefix(200))
    func addresses(_ names: [String]) -> [WebURL] {
      names.flatMap { name in parameters.filter { $0.name == name } }.compactMap {
        // Yahoo leaves the scheme out.
        WebURL($0.value)
          ?? ($0.name == "imgurl" && $0.value.contains("/")
            ? WebURL("https://" + $0.value) : nil)
      }
    }
    func firstPicture(among names: [String]) -> WebURL? {
      addresses(names).first(where: \.endsLikePicture)
    }
    let certain: WebURL? = addresses(Self.pictureNames).first
    guard certain != nil || !address.endsLikePicture else { return nil }
    guard
      let picture = certain ?? firstPicture(among: Self.usualNames)
        ?? firstPicture(among: parameters.map(\.name)) ?? addresses(Self.targetNames).first
    else { return nil }
    self.picture = picture
    isNamed = addresses(Self.pictureNames + Self.usualNames).contains(picture)
    page = addresses(Self.pageNames + Self.targetNames).first { $0 != picture }
  }
}
