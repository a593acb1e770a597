/** The mark-sweep of {@link dev.gclab.lab}, with its four steps written. */
@NullMarked
package dev.gclab.lab.answer;

import org.jspecify.annotations.NullMarked;
