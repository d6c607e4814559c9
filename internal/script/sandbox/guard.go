package sandbox

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"hotwash/internal/base/geom"
)

// A few of Lua's operators can take any amount of memory in one instruction, ^ differs between processors, and
// gopher-lua gets a, b = b, a wrong for locals. The VM has no hooks for these, so each file's syntax tree is rewritten
// to call a guard function instead. The guards are locals with names that no script can spell.
const (
	guardConcat = "(concat)" // a .. b        becomes concat(a, b)
	guardPower  = "(power)"  // a ^ b         becomes power(a, b)
	guardCell   = "(cell)"   // t[k] = v      becomes cell(t, k)[key()] = v
	guardKey    = "(key)"    //
	guardIndex  = "(index)"  // { [k] = v }   becomes { [index(k)] = v }
	guardValues = "(values)" // a, b = b, a   becomes a, b = values(b, a)
	guardNew    = "(new)"    // { ... }       becomes new({ ... })
)

const (
	maxNesting = 180
	// maxListLength is the index from which a table stops using its array part. That part is allocated all the way up
	// to its highest index, so it must be limited.
	maxListLength = 1 << 17
)

func init() { lua.MaxArrayIndex = maxListLength }

// guardsFor returns a program's guard functions, in the order in which program.guard declares their names.
func (b *Box) guardsFor(p *program) []lua.LValue {
	var key lua.LValue
	push := func(f func(*lua.LState) lua.LValue) lua.LValue {
		return b.L.NewFunction(func(L *lua.LState) int {
			L.Push(f(L))
			return 1
		})
	}
	return []lua.LValue{
		push(b.concat),
		push(func(L *lua.LState) lua.LValue {
			return lua.LNumber(geom.Pow(float64(L.CheckNumber(1)), float64(L.CheckNumber(2))))
		}),
		push(func(L *lua.LState) lua.LValue {
			key = L.Get(2)
			b.allocateCell(L.Get(1), key)
			return L.Get(1)
		}),
		push(func(*lua.LState) lua.LValue { return key }),
		push(func(L *lua.LState) lua.LValue {
			b.allocateCell(lua.LNil, L.Get(1))
			return L.Get(1)
		}),
		push(func(L *lua.LState) lua.LValue { return b.allocateTable(L.CheckTable(1), p.constructors[L.CheckInt(2)]) }),
		b.L.NewFunction(func(L *lua.LState) int { return L.GetTop() }),
	}
}

func (b *Box) concat(L *lua.LState) lua.LValue {
	for i := 1; i <= 2; i++ {
		if !lua.LVCanConvToString(L.Get(i)) {
			L.RaiseError("cannot join a %s value with ..", L.Get(i).Type())
		}
	}
	left := L.Get(1).String()
	right := L.Get(2).String()
	b.allocateString(len(left) + len(right))
	return lua.LString(left + right)
}

// allocateCell charges for setting a key of a table, including any gap that the key leaves in the table's list.
func (b *Box) allocateCell(object, key lua.LValue) {
	table, plain := object.(*lua.LTable)
	if plain && table.RawGet(key) != lua.LNil {
		return
	}
	n, numeric := key.(lua.LNumber)
	if !numeric || !(n >= 1 && n < maxListLength) || n != lua.LNumber(int(n)) {
		b.Allocate(keyBytes)
		return
	}
	gap := int(n)
	if plain && table.Metatable == lua.LNil {
		gap = max(1, gap-table.Len())
	}
	b.widest = max(b.widest, int(n)>>3)
	if n == 1 {
		gap += 16 // a list starts with room to spare
	}
	b.Allocate(slotBytes * gap)
}

func (b *Box) allocateTable(table *lua.LTable, written *layout) lua.LValue {
	b.Allocate(tableBytes + slotBytes*table.Len() + fieldBytes*len(written.fields))
	if b.layouts != nil {
		b.layouts[table] = written
	}
	return table
}

// rewriter puts the guards into one file.
type rewriter struct {
	into  *program
	file  string
	depth int
	// hasVarargs is set once the file has used "...", which means something else inside another function.
	hasVarargs bool
	err        error
}

// guard rewrites a file to use the guards. The result takes the guard functions as its arguments.
func (p *program) guard(file string, chunk []ast.Stmt) ([]ast.Stmt, error) {
	r := rewriter{into: p, file: file}
	r.walk(reflect.ValueOf(chunk))
	declare := &ast.LocalAssignStmt{
		Names: []string{guardConcat, guardPower, guardCell, guardKey, guardIndex, guardNew, guardValues},
		Exprs: []ast.Expr{&ast.Comma3Expr{}},
	}
	return append([]ast.Stmt{declare}, chunk...), r.err
}

// walk visits every node under v, children first. Reflection finds them, so no kind of node can be missed.
func (r *rewriter) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i))
		}
	case reflect.Pointer:
		r.walk(v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			r.walk(field)
		}
	case reflect.Interface:
		node, ok := v.Interface().(ast.PositionHolder)
		if ok && r.err == nil {
			r.visit(v, node)
		}
	}
}

func (r *rewriter) visit(slot reflect.Value, node ast.PositionHolder) {
	r.depth++
	if r.depth > maxNesting {
		r.err = &Error{r.file, node.Line(), "this is nested too deeply"}
	}
	switch node := node.(type) {
	case *ast.NumberExpr: // a map is mostly numbers in tables, and reflection is slow
	case *ast.TableExpr:
		for _, f := range node.Fields {
			r.walk(reflect.ValueOf(&f.Key).Elem())
			r.walk(reflect.ValueOf(&f.Value).Elem())
		}
	default:
		r.walk(slot.Elem())
	}
	r.depth--
	switch node := node.(type) {
	case *ast.AssignStmt:
		guardAssignment(node)
	case ast.Expr:
		slot.Set(reflect.ValueOf(r.guarded(node)))
	}
}

func guardAssignment(assign *ast.AssignStmt) {
	if len(assign.Rhs) > 1 {
		all := call(assign.Rhs[0], guardValues, assign.Rhs...).(*ast.FuncCallExpr)
		all.AdjustRet = false
		assign.Rhs = []ast.Expr{all}
	}
	// gopher-lua overwrites a function's locals if a call that is cut to one value is assigned to its last parameter.
	// One name takes only one value anyway.
	if only, isCall := assign.Rhs[0].(*ast.FuncCallExpr); isCall && len(assign.Lhs) == 1 {
		only.AdjustRet = false
	}
	for _, target := range assign.Lhs {
		if cell, ok := target.(*ast.AttrGetExpr); ok {
			cell.Object = call(cell, guardCell, cell.Object, cell.Key)
			cell.Key = call(cell, guardKey)
		}
	}
}

func (r *rewriter) guarded(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Comma3Expr:
		r.hasVarargs = true
	case *ast.NumberExpr:
		if strings.HasPrefix(e.Value, "0") {
			e.Value = leadingZeros.ReplaceAllString(e.Value, "$1")
		}
	case *ast.StringExpr:
		r.into.widest = max(r.into.widest, len(e.Value))
	case *ast.StringConcatOpExpr:
		return call(e, guardConcat, e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		if e.Operator == "^" {
			return call(e, guardPower, e.Lhs, e.Rhs)
		}
	case *ast.TableExpr:
		return r.guardTable(e)
	}
	return e
}

// layout records the lines on which a table and its named fields were written, for errors about them.
type layout struct {
	Where
	fields map[string]int
}

func (r *rewriter) guardTable(e *ast.TableExpr) ast.Expr {
	written := &layout{Where{r.file, e.Line()}, map[string]int{}}
	for _, f := range e.Fields {
		name, named := f.Key.(*ast.StringExpr)
		if named {
			written.fields[name.Value] = f.Value.Line()
		} else if f.Key != nil {
			f.Key = call(e, guardIndex, f.Key)
		}
	}
	if len(e.Fields) >= longList && !r.hasVarargs {
		compileApart(e.Fields)
	}
	e.Fields = avoidBatchFaults(e.Fields)
	number := &ast.NumberExpr{Value: strconv.Itoa(len(r.into.constructors))}
	r.into.constructors = append(r.into.constructors, written)
	return call(e, guardNew, e, placedLike(e, number))
}

func call(at ast.Expr, guard string, args ...ast.Expr) ast.Expr {
	return placedLike(at, &ast.FuncCallExpr{
		Func:      placedLike(at, &ast.IdentExpr{Value: guard}),
		Args:      args,
		AdjustRet: true,
	})
}

func placedLike(at, e ast.Expr) ast.Expr {
	e.SetLine(at.Line())
	e.SetLastLine(at.LastLine())
	return e
}

// leadingZeros matches the zeros at the start of a numeral such as the bearing 045, which gopher-lua would read as
// octal.
var leadingZeros = regexp.MustCompile(`^0+(\d)`)
