/// Shown by `salon --version`, and sent to servers in the `User-Agent`.
package let salonVersion: String = "0.1.0"
