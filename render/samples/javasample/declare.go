package javasample

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

func (f *file) declarations(all []plan.Declaration) {
	for _, declaration := range all {
		f.blank()
		switch d := declaration.(type) {
		case *plan.Record:
			f.openRecord(d, "public ", "")
			f.methods(d, nil)
		case *plan.Union:
			f.union(d)
		case *plan.Constants:
			f.constants(d)
		default:
			panic(model.Unhandled(d))
		}
	}
}

// shortHeader is the most characters of components that stand on one line.
const shortHeader = 60

// openRecord prints a record's header: on one line, unless that is long or has comments.
func (f *file) openRecord(r *plan.Record, modifiers, implements string) {
	components, hints := make([]string, len(r.Variables)), make([]string, len(r.Variables))
	for i, v := range r.Variables {
		components[i], hints[i] = f.java(v.Type)+" "+v.Name, f.hint(v.Type)
		if v.Conditional {
			hints[i] = strings.TrimPrefix(hints[i]+"; "+absent(v.Type)+" when not sent", "; ")
		}
	}
	oneLine := join(components)
	if len(oneLine) < shortHeader && strings.Join(hints, "") == "" {
		f.open(modifiers, "record ", r.Name, "(", oneLine, ")", implements)
		return
	}
	f.line(modifiers, "record ", r.Name, "(")
	for i, component := range components {
		if i < len(components)-1 {
			component += ","
		}
		if hints[i] != "" {
			component += " // " + hints[i]
		}
		f.line("    ", component)
	}
	f.open(")", implements)
}

// methods prints both methods, and ends the record.
func (f *file) methods(r *plan.Record, given []*plan.Variable) {
	f.writeMethod(r, nil)
	f.blank()
	f.readMethod(r, given)
	f.close()
}

func (f *file) union(u *plan.Union) {
	tag := f.java(u.Tag)
	if len(u.All()) > 0 {
		f.open("public sealed interface ", u.Name)
	} else {
		f.open("public interface ", u.Name)
	}
	f.line(tag, " wireTag();")
	f.blank()
	f.line("/** Writes what follows the tag. */")
	f.line("default void write(", f.api.out, " out)", f.api.throws, " {}")
	f.blank()
	f.open("static ", u.Name, " read(", f.api.in, " in, ", tag, " tag)", f.api.throws)
	f.chooseVariant(u)
	f.close()
	afterBody := true
	for _, v := range u.Variants {
		if afterBody || len(v.Steps) > 0 {
			f.blank()
		}
		afterBody = len(v.Steps) > 0
		wireTag := "public " + tag + " wireTag() { return " + f.expr(v.Tag).code + "; }"
		if len(v.Steps) == 0 {
			f.line("record ", v.Name, "() implements ", u.Name, " { ", wireTag, " }")
		} else {
			f.variant(u, v, wireTag, nil)
		}
	}
	if v := u.CatchAll; v != nil {
		f.blank()
		f.line("/** For a tag that none of the others has. */")
		f.variant(u, v, "public "+tag+" wireTag() { return "+v.Variables[0].Name+"; }", v.Variables[:1])
	}
	f.close()
}

func (f *file) variant(u *plan.Union, v *plan.Variant, wireTag string, given []*plan.Variable) {
	f.openRecord(v.Record, "", " implements "+u.Name)
	f.line(wireTag)
	f.blank()
	f.methods(v.Record, given)
}

func (f *file) chooseVariant(u *plan.Union) {
	read := func(v *plan.Variant) string {
		if len(v.Steps) == 0 {
			return "new " + v.Name + "();"
		}
		return v.Name + ".read(in);"
	}
	// Java 17 cannot switch on a long, and a switch needs a case that does not throw.
	switches := f.java(u.Tag) != "long" && len(u.Variants) > 0
	if switches {
		f.open("return switch (tag)")
	}
	for _, v := range u.Variants {
		if switches {
			f.line("case ", f.expr(v.Tag).code, " -> ", read(v))
		} else {
			f.line("if (tag == ", f.expr(v.Tag).code, ") return ", read(v))
		}
	}
	start, result := "", "return "
	if switches {
		start, result = "default -> ", ""
	}
	if u.CatchAll != nil {
		f.line(start, result, u.CatchAll.Name, ".read(in, tag);")
	} else {
		f.line(start, f.api.throw(`"unknown `+u.Name+`: " + tag`))
	}
	if switches {
		f.closeWith("};")
	}
}

func (f *file) constants(c *plan.Constants) {
	f.open("public interface ", c.Name)
	java := f.java(c.Type)
	for _, member := range c.Members {
		f.line(java, " ", member.Name, " = ", f.expr(member.Value).code, ";")
	}
	f.close()
}
