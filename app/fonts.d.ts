/** The bundler gives the address at which it serves the file. */
declare module '*.woff2' {
  const address: string
  export default address
}
