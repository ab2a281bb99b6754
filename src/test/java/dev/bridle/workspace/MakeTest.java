package dev.bridle.workspace;
import dev.bridle.base.*; import dev.bridle.cli.*; import dev.bridle.config.*; import dev.bridle.store.*; import dev.bridle.testing.*;
import java.nio.file.*; import java.util.*; import java.time.*;
class MakeTest {
  @org.junit.jupiter.api.Test void make(@org.junit.jupiter.api.io.TempDir Path d) throws Exception {
    Settings s = TestGrid.shared().in(Settings.defaults(), "chrome").with(Keys.DATA_DIR, d);
    try (var r = new Replica(s)) {
      r.call("session","action","set","width",500,"options",Map.of("locale","de-DE"));
      r.call("navigate","url","data:text/html,<button>One</button>");
      r.call("tabs","action","new","url","data:text/html,<button>Two</button><iframe srcdoc='<button>Three</button>'></iframe>");
      System.out.println(r.call("evaluate","script","'word '.repeat(250)","max_tokens",200));
    }
    try (var r = new Replica(s.with(EncryptionKeys.KEY, "k".repeat(40))).as(Caller.remote("owner","sealed"))) { r.call("session","action","set","width",600); }
    var redis = TestRedis.shared(); Deadline t = Deadline.in(Duration.ofMinutes(1));
    try (Store from = Stores.of(s); Store a = Stores.of(s.with(Keys.DATA_DIR, Path.of("/tmp/store/sample"))); Store b = Stores.of(redis.in(s).with(RedisKeys.PREFIX,"bridle:"))) {
      for (Store to : List.of(a,b)) {
        for (String k : List.of("workspace","refs","cursor")) { var f = new Format(k,1); for (var x : from.records().list(f,"",null,9,t)) to.records().put(f,x.key(),x.value(),null,t); }
        to.logs().append(new Format("sample",1),"owner/shop",Json.object().put("is","first"),new Logs.Retention(9,Duration.ofDays(365000)),t);
      }
    }
    var out = new StringBuilder();
    try (var c = redis.client()) { for (String k : new TreeSet<>(c.keys("*"))) {
      List<List<String>> all = new ArrayList<>();
      switch (c.type(k)) {
        case "string" -> all.add(List.of("SET",k,c.get(k)));
        case "hash" -> all.add(List.of("HSET",k,"version",c.hget(k,"version"),"revision",c.hget(k,"revision"),"value",c.hget(k,"value")));
        case "zset" -> c.zrange(k,0,-1).forEach(m -> all.add(List.of("ZADD",k,"0",m)));
        default -> c.xrange(k,"-","+").forEach(e -> all.add(List.of("XADD",k,e.getID().toString(),"version",e.getFields().get("version"),"value",e.getFields().get("value"))));
      }
      all.forEach(l -> out.append(String.join("\t",l)).append("\n"));
    } }
    Files.writeString(Path.of("/tmp/store/sample/redis.tsv"), out);
  }
}
