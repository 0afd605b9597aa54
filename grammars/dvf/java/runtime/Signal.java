// The messages of a queue.
package dvf;

/** A subclass has a field for each parameter of its signal. */
public abstract class Signal {}
