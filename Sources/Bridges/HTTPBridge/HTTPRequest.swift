/// A GET request. Its URL is given in parts, because parsing one normalises its escapes.
package struct HTTPRequest {
  package let scheme: String
  /// The user's name and password, not percent-encoded.
  package var login: (user: String, password: String)?
  package let host: String
  package var port: Int?
  /// The path and the query are sent as they are written.
  package let path: String
  package var query: String?
  package var headers: [String: String] = [:]

  package init(scheme: String, host: String, path: String) {
    self.scheme = scheme
    self.host = host
    self.path = path
  }
}
