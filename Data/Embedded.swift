/// The files of this folder that are compiled into the program, so that it runs from anywhere.
package enum Embedded {
  package static var webPageStyle: String {
    String(decoding: PackageResources.web_page_css, as: UTF8.self)
  }
  package static var webPageScript: String {
    String(decoding: PackageResources.web_page_js, as: UTF8.self)
  }
  package static var style: String { String(decoding: PackageResources.style_css, as: UTF8.self) }
}
