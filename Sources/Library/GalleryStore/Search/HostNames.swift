/// The hosts of the pictures' addresses, each kept once and known by its index.
struct HostNames {
  /// The first stands for no address.
  private var names: [String] = [""]
  private var indices: [String: Int32] = ["": 0]

  /// The host of an address, or of what a person typed for one.
  static func host(of url: [UInt8]) -> String {
    let slash = UInt8(ascii: "/")
    var rest = url[...]
    if let first = url.firstIndex(of: slash), url.dropFirst(first + 1).first == slash {
      rest = url[(first + 2)...]
    }
    let host = rest.prefix { $0 != slash && $0 != UInt8(ascii: ":") && $0 != UInt8(ascii: "?") }
    return String(decoding: host, as: UTF8.self).lowercased()
  }

  mutating func index(ofURL url: [UInt8]) -> Int32 {
    let host = Self.host(of: url)
    if let index = indices[host] { return index }
    indices[host] = Int32(names.count)
    names.append(host)
    return Int32(names.count - 1)
  }

  /// For each index, whether its host is the site or lies in its domain.
  func belonging(to site: String) -> [Bool] {
    let domain = Self.host(of: Array(site.utf8))
    return names.map { !$0.isEmpty && ($0 == domain || $0.hasSuffix("." + domain)) }
  }
}
