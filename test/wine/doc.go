// Package wine runs the Windows build under Wine. It needs the build tag wine,
// Linux namespaces, and the programs of Debian's wine and binutils-mingw-w64.
package wine
