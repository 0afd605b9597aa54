// The names of the source program, for tools that inspect a running one.
package dvf;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What a global or an element of an enum is called in the source. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Source {
  String value();
}
