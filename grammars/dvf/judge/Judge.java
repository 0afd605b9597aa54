// Runs compiled programs one after another, for java.py. Each is a package with a class Main.
//
// Usage: Judge MILLISECONDS PACKAGE...
// For each it prints a line of JSON, {"end": ..., "values": {...}}. It may stop after an endless one.

import dvf.Jdl;
import dvf.Source;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

public final class Judge {
  public static void main(String[] args) throws Exception {
    long limit = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(args[0]));
    for (String name : Arrays.copyOfRange(args, 1, args.length)) {
      Class<?> program = Class.forName(name + ".Main");
      ThreadGroup group = new ThreadGroup(name);
      String end = run(program, group, limit);
      System.out.println("{\"end\": " + quoted(end) + ", \"values\": " + globals(program) + "}");
      if (!stop(group)) {
        return;
      }
    }
  }

  /** The limit is on processor time, so that a busy machine gives the same verdict. */
  private static String run(Class<?> program, ThreadGroup group, long limit) throws Exception {
    Method main = program.getMethod("main", String[].class);
    main.setAccessible(true);
    FutureTask<Object> task = new FutureTask<>(() -> main.invoke(null, (Object) new String[0]));
    Thread starter = new Thread(group, task);
    starter.setDaemon(true);
    starter.start();
    while (true) {
      try {
        task.get(5, TimeUnit.MILLISECONDS);
        return "ended";
      } catch (ExecutionException failed) {
        Throwable cause = ((InvocationTargetException) failed.getCause()).getCause();
        return cause instanceof AssertionError ? "assertion" : cause instanceof Jdl.Deadlock ? "blocked" : "error";
      } catch (TimeoutException running) {
        long spent = 0;
        for (Thread thread : threads(group)) {
          spent += thread == starter ? 0 : ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        }
        if (spent > limit) {
          return "endless";
        }
      }
    }
  }

  /** Whether the threads could be stopped: from Java 20 on, only a new JVM gets rid of a busy one. */
  @SuppressWarnings({"deprecation", "removal"})
  private static boolean stop(ThreadGroup group) {
    try {
      for (Thread thread : threads(group)) {
        thread.stop();
      }
      return true;
    } catch (UnsupportedOperationException refused) {
      return false;
    }
  }

  private static Thread[] threads(ThreadGroup group) {
    Thread[] threads = new Thread[group.activeCount() + 8];
    return Arrays.copyOf(threads, group.enumerate(threads));
  }

  private static String globals(Class<?> program) throws ReflectiveOperationException {
    StringJoiner values = new StringJoiner(", ", "{", "}");
    for (Field field : program.getDeclaredFields()) {
      if (field.isAnnotationPresent(Source.class)) {
        field.setAccessible(true);
        list(field.getAnnotation(Source.class).value(), field.get(null), values);
      }
    }
    return values.toString();
  }

  private static void list(String path, Object value, StringJoiner values) throws ReflectiveOperationException {
    if (value instanceof Enum<?> element) {
      Field constant = element.getDeclaringClass().getField(element.name());
      list(path, constant.getAnnotation(Source.class).value(), values);
    } else if (value == null || value instanceof String || value instanceof Number || value instanceof Boolean) {
      values.add(quoted(path) + ": " + quoted(String.valueOf(value)));
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        list(path + "[" + i + "]", Array.get(value, i), values);
      }
    } else {
      for (Field field : value.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        list(path + "." + field.getName(), field.get(value), values);
      }
    }
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      json.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    }
    return json.append('"').toString();
  }
}
