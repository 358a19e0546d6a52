import GLibBridge
import Importing
import Localization
import Texts

extension DownloadError: Explainable {
  package var explanation: String {
    switch self {
    case .invalidURL(mayHaveLogin: false): tr("The address is not valid.")
    case .invalidURL(mayHaveLogin: true):
      tr("The address is not valid; in a password, write # as %23, / as %2F and ? as %3F.")
    case .hostNotFound(let host): tr("The server \(host) cannot be found.")
    case .connectionRefused(let host): tr("The server \(host) refused the connection.")
    case .proxyFailed(let proxy, let message):
      sentences(tr("The connection through the proxy \(proxy) failed."), message.asSentence)
    case .untrustedCertificate(let host): tr("The certificate of \(host) cannot be trusted.")
    case .connectionBroke: tr("The connection broke before the whole picture had arrived.")
    case .idleTimeout(let seconds):
      tr(
        seconds, "The server sent nothing for {n} second.",
        "The server sent nothing for {n} seconds.")
    case .totalTimeout(let seconds):
      tr(
        seconds, "The download took longer than the limit of {n} second.",
        "The download took longer than the limit of {n} seconds.")
    case .status(let code, let phrase): tr("The server answered \(Self.status(code, phrase)).")
    case .retryTooLate(let code, let phrase, let seconds):
      tr(
        seconds, "The server answered \(Self.status(code, phrase)), and asks to wait {n} second.",
        "The server answered \(Self.status(code, phrase)), and asks to wait {n} seconds.")
    case .tooManyRedirects(let limit): tr("It redirects more than the limit of \(limit) times.")
    case .redirectOffWeb(let target): tr("It redirects to \(target), which is not on the web.")
    case .insecureRedirect: tr("It redirects from a secure address to an insecure one.")
    case .pageWithoutPicture:
      tr("It is a web page that names no picture; drag the picture itself.")
    case .pageTooLong(let limit):
      tr(
        "It is a web page that names no picture within the limit of \(Readable.limit(bytes: limit)); drag the picture itself."
      )
    case .pagePicture(let url, let reason):
      tr("The page’s picture, \(url), did not load. \(reason.explanation)")
    case .other(let message): message.asSentence
    }
  }

  private static func status(_ code: Int, _ phrase: String) -> String {
    "\(code) \(phrase)".trimmed
  }
}
