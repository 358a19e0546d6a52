/// An image search's own address for a result, which names the picture and its page in parameters.
struct SearchWrapper {
  /// These always hold a picture.
  private static let pictureNames: [String] = [
    "imgurl", "mediaurl", "img_url", "image_url", "imageurl", "objurl", "iai",
  ]
  /// These hold whatever the wrapper leads to. A parameter of any other name counts only if its
  /// address ends like a picture.
  private static let targetNames: [String] = ["url", "u"]
  private static let pageNames: [String] = [
    "imgrefurl", "purl", "rurl", "refurl", "fromurl", "page_url",
  ]

  let picture: WebAddress
  let page: WebAddress?

  init?(_ address: WebAddress) {
    let parameters: [(name: String, value: String)] = address.parameters
    func addresses(_ names: [String]) -> [WebAddress] {
      names.flatMap { name in parameters.filter { $0.name == name } }.compactMap {
        // Yahoo leaves the scheme out.
        WebAddress($0.value)
          ?? ($0.name == "imgurl" && $0.value.contains("/")
            ? WebAddress("https://" + $0.value) : nil)
      }
    }
    let others: [WebAddress] = parameters.compactMap { WebAddress($0.value) }
    let likely: WebAddress? = others.first { $0.fileName.map(Titles.hasPictureEnding) == true }
    guard
      let picture = addresses(Self.pictureNames).first ?? likely
        ?? addresses(Self.targetNames).first
    else { return nil }
    self.picture = picture
    page = addresses(Self.pageNames + Self.targetNames).first { $0 != picture }
  }
}
