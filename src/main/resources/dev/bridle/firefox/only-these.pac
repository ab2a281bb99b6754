// Firefox's own list of exceptions has no schemes, and takes a name for all the names below it.
function FindProxyForURL(url) {
  var parts = /^(?:http|ws)(s?):\/\/(?:[^\/]*@)?(\[[^\]]*\]|[^\/:]*)(?::(\d+))?\//.exec(url);
  var origin = parts && "http" + parts[1] + "://" + parts[2] + ":" + (parts[3] || (parts[1] ? 443 : 80));
  return ORIGINS.indexOf(origin) >= 0 ? "DIRECT" : "PROXY DEAD_END";
}
