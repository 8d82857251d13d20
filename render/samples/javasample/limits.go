package javasample

import (
	"fmt"

	"mcpdoc/render/samples/plan"
)

const (
	// maxSlots is the JVM's limit on the arguments of a constructor, where a
	// long or a double takes two.
	maxSlots = 254
	// These keep a method within its 64 KiB, and a class within its 65,535 constants.
	maxVariants  = 1500
	maxConstants = 15000
)

// compilable passes on a plan, unless there is none or it would not compile.
func compilable(p *plan.Plan, err error) (*plan.Plan, error) {
	if err != nil {
		return nil, err
	}
	return p, checkLimits(p)
}

func checkLimits(p *plan.Plan) error {
	var records []*plan.Record
	for _, packet := range p.Packets {
		records = append(records, packet.Record)
	}
	for _, declaration := range p.Declarations {
		switch d := declaration.(type) {
		case *plan.Record:
			records = append(records, d)
		case *plan.Union:
			if len(d.Variants) > maxVariants {
				return fmt.Errorf("%s has more than %d members, which one Java method cannot choose among", d.Name, maxVariants)
			}
			for _, v := range d.All() {
				records = append(records, v.Record)
			}
		case *plan.Constants:
			if len(d.Members) > maxConstants {
				return fmt.Errorf("%s has more than %d members, which one Java class cannot hold", d.Name, maxConstants)
			}
		}
	}
	for _, r := range records {
		if slots(r.Variables) > maxSlots || slots(r.Params) > maxSlots {
			return fmt.Errorf("%s has more fields than a Java record can hold", r.Name)
		}
	}
	return nil
}

func slots(variables []*plan.Variable) int {
	total := len(variables)
	for _, v := range variables {
		t := v.Type.Held()
		if t.Kind == plan.KindInteger && plan.IsWide(t.Number) || t.Kind == plan.KindFloat && t.Number.Bits == 64 {
			total++
		}
	}
	return total
}
